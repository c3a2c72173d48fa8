#include "widgets/inspect/named_signal.h"

#include <QObject>
#include <algorithm>
#include <map>

#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using Source = NamedSignal::Source;

// How the outputs that drive no joint are shared out: an unbound recording has many, and no legs.
enum class Loose { together, by_first_word, in_threes };

QString first_word(const NamedSignal& signal) { return signal.label.section(' ', 0, 0); }

bool is_loose(const NamedSignal& signal) {
  return signal.source == Source::output && signal.leg < 0;
}

// Columns are often named leg first, as "lf_coxa_pitch".
Loose sharing_of(const std::vector<NamedSignal>& all) {
  constexpr int most_together = 6;
  constexpr int most_of_a_word = 8;  // there are as many colours
  if (std::ranges::count_if(all, is_loose) <= most_together) return Loose::together;
  std::map<QString, int> counts;
  for (const NamedSignal& one : all) {
    if (is_loose(one)) ++counts[first_word(one)];
  }
  const bool by_word = std::ranges::all_of(
      counts, [](const auto& word) { return word.second > 1 && word.second <= most_of_a_word; });
  return by_word ? Loose::by_first_word : Loose::in_threes;
}

QString group_label(const SignalGroup& group, const Robot& robot, Loose sharing) {
  const NamedSignal& first = group.members.front();
  if (first.source == Source::input) return QObject::tr("Inputs");
  const bool outputs = first.source == Source::output;
  if (first.leg >= 0) {
    return (outputs ? QObject::tr("%1 joints") : QObject::tr("%1 states"))
        .arg(readable(robot.legs[first.leg].name));
  }
  if (!outputs) return QObject::tr("Body states");
  if (sharing == Loose::together) return QObject::tr("Outputs");
  if (sharing == Loose::by_first_word) return QObject::tr("%1 outputs").arg(first_word(first));
  if (group.members.size() == 1) return first.label;
  return QObject::tr("%1 to %2").arg(first.label, group.members.back().label);
}

}  // namespace

double NamedSignal::in(const Frame& frame) const {
  return (source == Source::output  ? frame.outputs
          : source == Source::state ? frame.state
                                    : frame.inputs)[index];
}

std::vector<NamedSignal> signals_of(const Controller& controller, const Robot& robot) {
  std::vector<NamedSignal> all;
  const auto add = [&](Source source, int index, const auto& signal, const std::string& joint) {
    const int leg = robot.leg_of(joint);
    all.push_back({.source = source,
                   .index = index,
                   .column = static_cast<int>(all.size()) + 1,
                   // A state is named by its symbol in the paper, whose case matters.
                   .label = source == Source::state && !joint.empty()
                                ? qt_text(signal.name).replace('_', ' ')
                                : readable(signal.name),
                   .unit = signal.unit,
                   .leg = leg,
                   .joint = leg < 0 ? 0 : index_of(robot.legs[leg].joints, joint)});
  };
  const Shape& shape = controller.shape();
  for (int i = 0; const Output& output : shape.outputs)
    add(Source::output, i++, output, output.name);
  for (int i = 0; i < controller.family_states(); ++i) {
    add(Source::state, i, shape.states[i], shape.states[i].output);
  }
  for (int i = 0; const Input& input : shape.inputs) add(Source::input, i++, input, {});
  return all;
}

std::vector<SignalGroup> signal_groups(const Controller& controller, const Robot& robot) {
  const std::vector<NamedSignal> all = signals_of(controller, robot);
  const Loose sharing = sharing_of(all);
  const int legs = static_cast<int>(robot.legs.size());
  std::map<std::pair<Source, int>, SignalGroup> sorted;
  QStringList words;
  for (int loose = 0; const NamedSignal& one : all) {
    int part = one.leg >= 0 ? one.leg : legs;
    if (is_loose(one) && sharing == Loose::in_threes) part += loose++ / 3;
    if (is_loose(one) && sharing == Loose::by_first_word) {
      if (!words.contains(first_word(one))) words << first_word(one);
      part += static_cast<int>(words.indexOf(first_word(one)));
    }
    sorted[{one.source, part}].members.push_back(one);
  }
  std::vector<SignalGroup> groups;
  for (auto& [key, group] : sorted) {
    group.label = group_label(group, robot, sharing);
    groups.push_back(std::move(group));
  }
  return groups;
}

Table table_of(std::span<const std::shared_ptr<const Frame>> frames,
               std::span<const NamedSignal> chosen) {
  Table table{{{"time", Unit::second}}};
  for (const auto& frame : frames) table.columns.front().values.push_back(frame->time);
  for (const NamedSignal& signal : chosen) {
    table.columns.resize(std::max<std::size_t>(table.columns.size(), signal.column + 1));
    std::vector<double>& values = table.columns[signal.column].values;
    values.clear();
    for (const auto& frame : frames) values.push_back(signal.in(*frame));
  }
  return table;
}

}  // namespace gaitsmith
