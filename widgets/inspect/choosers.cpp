#include "widgets/inspect/choosers.h"

#include <QAbstractItemView>
#include <algorithm>

#include "core/analysis/recovery.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

ChoiceBox::ChoiceBox(const QString& name, const QString& help, int characters) {
  setObjectName(name);
  setToolTip(tip_text(help));
  setAccessibleName(help);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(characters);
}

bool ChoiceBox::list(std::vector<Entry> entries) {
  if (entries == entries_) return true;
  entries_ = std::move(entries);
  const QSignalBlocker blocker(this);
  const QVariant chosen = currentData();
  clear();
  for (const Entry& entry : entries_) addItem(entry.label, entry.data);
  view()->setMinimumWidth(std::clamp(view()->sizeHintForColumn(0) + 40, 0, 500));
  choose(chosen);
  return currentData() == chosen;
}

void ChoiceBox::choose(const QVariant& data) {
  const QSignalBlocker blocker(this);
  if (const int index = findData(data); index >= 0) setCurrentIndex(index);
}

SignalGroupBox::SignalGroupBox(const QString& name) : ChoiceBox(name, tr("The signals to plot")) {}

void SignalGroupBox::list_groups(std::vector<SignalGroup> groups) {
  groups_ = std::move(groups);
  std::vector<Entry> entries;
  entries.reserve(groups_.size());
  for (const SignalGroup& group : groups_) entries.push_back({group.label, group.label});
  list(std::move(entries));
}

std::vector<NamedSignal> SignalGroupBox::chosen() const {
  return groups_.empty() ? std::vector<NamedSignal>() : groups_[currentIndex()].members;
}

KickPartBox::KickPartBox(const QString& name) : ChoiceBox(name, tr("The part to kick")) {
  list({{tr("Whole body"), -1}});
}

void KickPartBox::list_parts(const Controller& controller, const Robot& robot) {
  std::vector<Entry> entries{{tr("Whole body"), -1}};
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    if (kicked_states(controller, robot, leg).empty()) continue;
    entries.push_back({tr("Leg %1").arg(readable(robot.legs[leg].name)), leg});
  }
  list(std::move(entries));
}

NumberList::NumberList(const QString& name, const QString& help) {
  setObjectName(name);
  setToolTip(tip_text(help));
  setAccessibleName(help);
  setMaxLength(200);
}

void NumberList::set_numbers(const std::vector<double>& numbers, Unit unit) {
  unit_ = unit;
  QStringList words;
  for (const double number : numbers) words << qt_text(number_text(number * names_of(unit).scale));
  setText(words.join(", "));
  setCursorPosition(0);
}

std::vector<double> NumberList::numbers(const std::string& place, double minimum,
                                        double maximum) const {
  const QStringList words = text().replace(',', ' ').split(' ', Qt::SkipEmptyParts);
  if (words.isEmpty() || words.size() > most) {
    throw Error(place, "There must be 1 to " + std::to_string(most) + " numbers.",
                "Put commas between them.");
  }
  // The limits are shown rounded, and typing what is shown must work.
  const double slack = (maximum - minimum) * 5e-3;
  std::vector<double> numbers;
  for (const QString& word : words) {
    const std::optional<double> shown = parse_number(word.toStdString());
    const double stored = shown.value_or(0) / names_of(unit_).scale;
    if (!shown || stored < minimum - slack || stored > maximum + slack) {
      throw Error(place, "\"" + word.toStdString() + "\" cannot be used.",
                  "Type numbers from " + shown_text(minimum, unit_) + " to " +
                      shown_text(maximum, unit_) + ".");
    }
    numbers.push_back(std::clamp(stored, minimum, maximum));
  }
  return numbers;
}

}  // namespace gaitsmith
