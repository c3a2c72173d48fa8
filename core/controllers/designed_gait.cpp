#include "core/controllers/designed_gait.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/gait/gait_table.h"
#include "core/gait/presets.h"
#include "core/robot/stance.h"

namespace gaitsmith {
namespace {

using Runtime = runtime::DesignedGait;

constexpr double starting_time = 0.3;  // s from standing to lifting the feet fully

// How long a command takes from 0 to 1. In one stance, the feet spread from standing to walking
// without any of them having to slide.
double ramp_time(const Gait& gait) {
  const double duty = std::ranges::max(gait.footfalls, {}, &Footfall::duty).duty;
  return std::clamp(duty * gait.period, 0.25, 1.5);
}

// A fast gait takes shorter steps, so that even a brief swing is drawn by several.
int steps_of(const Gait& gait) { return std::max(steps_in(gait.period), 24); }

Shape shape_of(const Robot& robot, const Gait& gait) {
  Shape shape{.inputs = {command_input("forward"), command_input("turn")},
              .states = {{"phase", Unit::share, State::Role::phase},
                         {"activity", Unit::share, State::Role::discrete}},
              .outputs = joint_outputs(robot),
              .step = gait.period / steps_of(gait),
              .fade_time = starting_time};
  if (!has_planar_legs(robot)) shape.inputs.push_back(command_input("sideways"));
  for (const Input& input : shape.inputs) {
    shape.states.push_back({"eased_" + input.name, Unit::none, State::Role::discrete});
  }
  for (const Leg& leg : robot.legs) {
    for (const auto& [axis, unit] : {std::pair("x", Unit::metre), std::pair("y", Unit::metre),
                                     std::pair("yaw", Unit::radian)}) {
      shape.states.push_back(
          {leg.name + "_astray_" + axis, unit, State::Role::discrete, 0, leg.joints.front().name});
    }
  }
  return shape;
}

Equations equations_for(const Robot& robot, const Gait& gait) {
  Equations equations = equations_of<Runtime>("designed_gait.h", "DesignedGait", robot.legs.size(),
                                              has_planar_legs(robot) ? 2 : 3);
  equations.table = gait_table(robot, gait);
  add_steering(robot, gait, equations.table);
  equations.table[Runtime::steps_per_cycle] = static_cast<float>(steps_of(gait));
  const double step = gait.period / steps_of(gait);
  equations.table[Runtime::command_change] = static_cast<float>(step / ramp_time(gait));
  equations.table[Runtime::activity_change] = static_cast<float>(step / starting_time);
  return equations;
}

// The pattern and the common duty factor follow from the legs' own values.
bool is_saved(const Parameter& parameter) {
  return parameter.name != "gait" && parameter.name != "duty";
}

ControllerPtr load(const JsonNode& saved, const RobotPtr& robot) {
  const Gait preset = preset_gait(*robot, pattern_names(*robot).front());
  Parameters parameters = gait_parameters(*robot, preset);
  for (const Parameter& parameter : parameters) {
    if (is_saved(parameter)) saved[parameter.name].number(parameter.minimum, parameter.maximum);
  }
  parameters.read(saved);
  return std::make_shared<DesignedGait>(robot, edit_gait(*robot, preset, parameters));
}

}  // namespace

DesignedGait::DesignedGait(RobotPtr robot, Gait gait)
    : Controller(shape_of(*robot, gait), equations_for(*robot, gait)),
      robot_(std::move(robot)),
      gait_(std::move(gait)) {}

Json DesignedGait::save() const {
  Json saved;
  for (const Parameter& parameter : parameters()) {
    if (is_saved(parameter)) saved[parameter.name] = parameter.value;
  }
  return saved;
}

Parameters DesignedGait::parameters() const { return gait_parameters(*robot_, gait_); }

ControllerPtr DesignedGait::with(const Parameters& edited) const {
  return std::make_shared<DesignedGait>(robot_, edit_gait(*robot_, gait_, edited));
}

void DesignedGait::require_usable(const std::string& place,
                                  const std::vector<std::string>& suspects) const {
  require_followable(*robot_, gait_, place, suspects);
}

Cycle DesignedGait::cycle() const {
  const Sweep sweep = sweep_cycle(*robot_, gait_table(*robot_, gait_), straight_motion(gait_), 512);
  Cycle cycle{gait_.period};
  for (std::size_t joint = 0; joint < sweep.angles.size(); ++joint) {
    const std::vector<double>& angles = sweep.angles[joint];
    cycle.tracks.push_back({shape().outputs[joint].name, {angles.begin(), angles.end()}});
  }
  return cycle;
}

ControllerPtr preset_controller(const RobotPtr& robot, const std::string& pattern) {
  return std::make_shared<DesignedGait>(robot, preset_gait(*robot, pattern));
}

Family designed_gait_family() {
  return {.kind = "gait", .label = "Designed gait", .is_gait = true, .load = load};
}

}  // namespace gaitsmith
