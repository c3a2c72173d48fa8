#include "core/analysis/footfalls.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/signals.h"
#include "core/base/error.h"
#include "core/robot/kinematics.h"
#include "core/runtime/scalar.h"
#include "core/simulation/run.h"

namespace gaitsmith {
namespace {

Table path_table(const Robot& robot) {
  Table table{{{"time", Unit::second}}};
  for (const Leg& leg : robot.legs) {
    for (const char* axis : {"_x", "_y", "_z"}) {
      table.columns.push_back({leg.name + axis, Unit::metre});
    }
    table.columns.push_back({leg.name + "_down"});
  }
  return table;
}

void add_path_row(Table& table, double time, const Robot& robot, const Frame& frame) {
  const Posture posture = posture_of(robot, frame.angles);
  auto column = table.columns.begin();
  (column++)->values.push_back(time);
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    for (const double value : from_eigen(posture.feet[leg])) (column++)->values.push_back(value);
    (column++)->values.push_back(frame.body.feet[leg].down ? 1 : 0);
  }
}

// Adds a step's share to the mean velocity, as the body sees it.
void add_motion(Footfalls& diagram, const Placement& from, const Placement& to, double whole_time) {
  const double heading = (from.rotation[2] + to.rotation[2]) / 2;
  const double x = (to.position[0] - from.position[0]) / whole_time;
  const double y = (to.position[1] - from.position[1]) / whole_time;
  diagram.speed += x * std::cos(heading) + y * std::sin(heading);
  diagram.sideways_speed += y * std::cos(heading) - x * std::sin(heading);
  diagram.turn_rate += (to.rotation[2] - from.rotation[2]) / whole_time;
}

}  // namespace

LegSteps leg_steps(const std::vector<bool>& down) {
  const int count = static_cast<int>(down.size());
  if (!std::ranges::contains(down, false)) return {{{0, 1}}, 1, 0};
  LegSteps steps;
  for (int first = 0; first < count; ++first) {
    if (!down[first] || down[(first + count - 1) % count]) continue;
    int length = 0;
    while (down[(first + length) % count]) ++length;
    // It landed somewhere between two samples.
    steps.stances.push_back({runtime::wrap((first - 0.5) / count), 1.0 * length / count});
    steps.duty += steps.stances.back().length;
  }
  if (!steps.stances.empty()) {
    steps.phase = std::ranges::max(steps.stances, {}, &StanceSpan::length).landing;
  }
  return steps;
}

Footfalls footfall_diagram(const SettledCycle& settled, const RobotPtr& robot) {
  const ControllerPtr& controller = settled.start.controller();
  if (!drives(*controller, *robot)) {
    throw Error("", "This controller drives none of the robot's joints, so it has no footfalls.",
                "Bind the recording's columns to joints first.");
  }
  const int steps = steps_for(*controller, settled.duration);
  const double step = controller->shape().step;

  // A first cycle takes the body from standing to walking.
  Run run(robot, controller);
  run.stepper() = settled.start;
  for (int i = 0; i < steps; ++i) run.step();

  Footfalls diagram{.period = settled.duration, .paths = path_table(*robot)};
  std::vector<std::vector<bool>> down(robot->legs.size());
  for (int i = 0; i < steps; ++i) {
    const BodyState body = run.frame().body;
    add_path_row(diagram.paths, i * step, *robot, run.frame());
    for (std::size_t leg = 0; leg < down.size(); ++leg) down[leg].push_back(body.feet[leg].down);
    if (body.margin) diagram.margin = std::min(*body.margin, diagram.margin.value_or(*body.margin));
    diagram.dynamic = diagram.dynamic || std::ranges::count(body.feet, true, &Foot::down) < 3;
    add_motion(diagram, body.placement, run.step().body.placement, steps * step);
  }
  if (diagram.dynamic) diagram.margin.reset();
  add_path_row(diagram.paths, steps * step, *robot, run.frame());
  for (const std::vector<bool>& samples : down) diagram.legs.push_back(leg_steps(samples));
  return diagram;
}

}  // namespace gaitsmith
