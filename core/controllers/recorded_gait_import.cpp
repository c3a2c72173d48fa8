#include "core/controllers/recorded_gait_import.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

void note_binding(const RecordedGait& gait, const Robot& robot, std::vector<std::string>& notes) {
  if (!gait.is_bound()) {
    if (propose_binding(gait.recorded(), robot).empty()) return;
    notes.emplace_back("Its columns match the robot's joints: bind them to make the robot walk.");
    return;
  }
  std::vector<std::string> unused, standing;
  for (std::size_t i = 0; i < gait.binding().size(); ++i) {
    if (gait.binding()[i].empty()) unused.push_back(gait.recorded().tracks[i].name);
  }
  for (const Joint* joint : robot.joints()) {
    if (!std::ranges::contains(gait.binding(), joint->name)) standing.push_back(joint->name);
  }
  if (!unused.empty()) notes.push_back("No joint follows " + list_text(unused) + ".");
  if (!standing.empty()) {
    notes.push_back("With no column, these joints stand still: " + list_text(standing, "and") +
                    ".");
  }
}

}  // namespace

ImportedGait gait_from_recording(const RobotPtr& robot, const Recording& recording,
                                 const AveragedCycle& average, const Binding& binding) {
  ImportedGait result{.controller = std::make_shared<RecordedGait>(robot, average.cycle, binding),
                      .notes = recording.notes};
  result.notes.append_range(average.notes);
  note_binding(*result.controller, *robot, result.notes);
  const double period = average.cycle.period;
  result.measures = {{"period", "Period", period, Unit::second},
                     {"cycles", "Cycles averaged", static_cast<double>(average.cycles.size())},
                     {"from", "From", average.steady.from, Unit::second},
                     {"to", "To", average.steady.to, Unit::second},
                     {"unevenness", "Unevenness", average.unevenness, Unit::share},
                     {"scatter", "Scatter", average.scatter, Unit::radian}};

  const double shortest = std::min(result.controller->shortest_period(),
                                   result.controller->parameters().at("period").maximum);
  if (shortest > period) {
    result.controller = std::make_shared<RecordedGait>(robot, average.cycle, binding, shortest);
    result.measures.push_back({"played_period", "Played at", shortest, Unit::second});
    result.notes.push_back(std::format(
        "The servos are too slow for the recorded period of {}, so it is played at {}, the nearest "
        "that they can follow.",
        stored_text(period, Unit::second), stored_text(shortest, Unit::second)));
  }
  result.controller->require_usable(recording.file, {});
  return result;
}

ImportedGait import_recording(const RobotPtr& robot, const std::string& path,
                              const ImportOptions& options) {
  const Recording recording = read_recording(path, options.reading);
  const AveragedCycle average = average_cycles(recording, options.from, options.to);
  return gait_from_recording(
      robot, recording, average,
      options.bind ? require_binding(average.cycle, *robot, path) : Binding());
}

}  // namespace gaitsmith
