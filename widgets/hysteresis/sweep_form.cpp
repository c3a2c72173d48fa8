#include "widgets/hysteresis/sweep_form.h"

#include <QRegularExpression>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "widgets/inspect/choosers.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

std::string chosen(const ChoiceBox& box) { return box.currentData().toString().toStdString(); }

}  // namespace

SweepForm::SweepForm(QObject* parent)
    : QObject(parent),
      preset_box(new ChoiceBox("hysteresis_preset", tr("The four panels of the paper's Fig. 4"))),
      swept_box(new ChoiceBox("hysteresis_sweep", tr("The input or parameter that is swept"))),
      range_box(new NumberList("hysteresis_range", tr("Where the sweep starts and turns back"))),
      watch_box(new ChoiceBox("hysteresis_watch", tr("The state or output that is plotted"))),
      holds_box(new QLineEdit),
      across_box(new ChoiceBox("hysteresis_across", tr("The map's second input or parameter"))) {
  holds_box->setObjectName("hysteresis_holds");
  holds_box->setPlaceholderText(tr("name=value, …"));
  holds_box->setAccessibleName(tr("Held values"));
  holds_box->setToolTip(
      tip_text(tr("Inputs or parameters that are held at other values than "
                  "their usual ones, as in ir_right=1, light_left=0.5")));
  connect(preset_box, &QComboBox::currentIndexChanged, this, &SweepForm::take_preset);
  connect(swept_box, &QComboBox::currentIndexChanged, this, &SweepForm::take_swept);
  connect(watch_box, &QComboBox::currentIndexChanged, this, &SweepForm::take_edit);
  connect(across_box, &QComboBox::currentIndexChanged, this, &SweepForm::edited);
  for (QLineEdit* box : std::initializer_list<QLineEdit*>{range_box, holds_box}) {
    connect(box, &QLineEdit::editingFinished, this, [this, box] {
      if (box->isModified()) take_edit();
      box->setModified(false);
    });
  }
}

void SweepForm::offer(const ControllerPtr& controller) {
  const bool same_kind = controller_ && controller_->kind() == controller->kind();
  controller_ = controller;
  std::vector<ChoiceBox::Entry> presets, swept, watched;
  for (const HysteresisPreset& preset : hysteresis_presets(*controller)) {
    presets.push_back({qt_text(preset.label), qt_text(preset.name)});
  }
  preset_box->setEnabled(!presets.empty());
  presets.push_back({tr("Free choice"), QString()});
  for (const Sweepable& one : sweepables(*controller)) {
    swept.push_back({qt_text(one.name), qt_text(one.name)});
  }
  for (const std::string& name : watchable_names(*controller)) {
    watched.push_back({qt_text(name), qt_text(name)});
  }
  preset_box->list(std::move(presets));
  across_box->list(swept);
  const bool keeps_swept = swept_box->list(std::move(swept));
  const bool keeps_watch = watch_box->list(std::move(watched));
  if (same_kind && keeps_swept && keeps_watch && swept_box->count() > 0) return;
  preset_box->choose(preset_box->itemData(0));
  show_sweep(default_sweep(*controller));
}

void SweepForm::show_range(const SweptRange& range) {
  range_box->set_numbers({range.from, range.to}, find_sweepable(*controller_, range.name).unit);
  if (across_box->count() > 1)
    across_box->choose(qt_text(default_across(*controller_, range.name).name));
}

void SweepForm::show_sweep(const HysteresisSweep& sweep) {
  swept_box->choose(qt_text(sweep.swept.name));
  show_range(sweep.swept);
  watch_box->choose(qt_text(sweep.watch));
  QStringList holds;
  for (const auto& [name, value] : sweep.holds) holds << qt_text(name + "=" + number_text(value));
  holds_box->setText(holds.join(", "));
  holds_box->setCursorPosition(0);
}

void SweepForm::take_preset() {
  const std::vector<HysteresisPreset> presets = hysteresis_presets(*controller_);
  const int index = index_of(presets, chosen(*preset_box));
  if (index < 0) return;
  show_sweep(presets[index].sweep);
  Q_EMIT edited();
}

void SweepForm::take_swept() {
  show_range(find_sweepable(*controller_, chosen(*swept_box)).whole_range());
  take_edit();
}

void SweepForm::take_edit() {
  preset_box->choose(QString());
  Q_EMIT edited();
}

Holds SweepForm::holds() const {
  static const QRegularExpression pair(R"(^\s*(.+?)\s*=\s*(\S+)\s*$)");
  Holds holds;
  for (const QString& part : holds_box->text().split(',')) {
    if (part.trimmed().isEmpty()) continue;
    const QRegularExpressionMatch match = pair.match(part);
    const auto shown = parse_number(match.captured(2).toStdString());
    if (!shown) {
      throw Error("Hold", "\"" + part.trimmed().toStdString() + "\" cannot be read.",
                  "Type name=value, with commas between several.");
    }
    const Sweepable held = find_sweepable(*controller_, match.captured(1).toStdString());
    // What is swept is not held, and is held again when something else is swept.
    if (held.name == chosen(*swept_box)) continue;
    holds.emplace_back(held.name, *shown / names_of(held.unit).scale);
  }
  return holds;
}

HysteresisSweep SweepForm::sweep() const {
  const Sweepable swept = find_sweepable(*controller_, chosen(*swept_box));
  const std::vector<double> ends = range_box->numbers("Range", swept.minimum, swept.maximum);
  if (ends.size() != 2) throw Error("Range", "It needs two ends.", "Type them like -1, 1.");
  return {{swept.name, ends[0], ends[1]}, chosen(*watch_box), holds()};
}

SweptRange SweepForm::across() const {
  return find_sweepable(*controller_, chosen(*across_box)).whole_range();
}

}  // namespace gaitsmith
