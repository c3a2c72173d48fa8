#include "core/controllers/reactive.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/controllers/reactive_actions.h"
#include "core/controllers/reactive_weights.h"
#include "core/runtime/reactive.h"

namespace gaitsmith {
namespace {

using Runtime = runtime::Reactive;
using At = Runtime::At;

constexpr double starting_time = 1.5;  // s from standing to the full motion
constexpr float rhythm_start = 0.1F;   // of H1 and H2

std::vector<std::string> action_names() {
  std::vector<std::string> names{"none"};
  for (const ReactiveAction& action : reactive_actions) names.emplace_back(action.name);
  return names;
}

std::vector<Input> all_inputs() {
  const auto sensor = [](const char* name, const char* help) {
    return Input{.name = name, .help = help, .role = Input::Role::sensor, .usual = -1};
  };
  const auto tilt = [](const char* name, const char* help) {
    return Input{name, help, Unit::radian, Input::Role::sensor, -6.3F, 6.3F};
  };
  const auto command = [](const char* name, std::string help, float least, float usual,
                          float most = 1) {
    return Input{name, std::move(help), Unit::none, Input::Role::command, least, most, usual};
  };
  std::string actions;
  for (const auto [number, name] : std::views::enumerate(action_names())) {
    actions += std::format("{}{} {}", number == 0 ? "" : ", ", number, name);
  }
  return {sensor("ir_left", "1 is an obstacle close by on the left, -1 none."),
          sensor("ir_right", "1 is an obstacle close by on the right, -1 none."),
          sensor("light_left", "1 is full light on the left, -1 darkness."),
          sensor("light_right", "1 is full light on the right, -1 darkness."),
          tilt("roll", "Positive when the left side is up. Turning over starts the reflex."),
          tilt("pitch", "Positive when the nose is down. Turning over starts the reflex."),
          command_input("forward"),
          command_input("sideways"),
          command_input("turn"),
          command("I1", "1 starts the reflex.", 0, 0),
          command("I2", "0 takes full side steps, 1 none.", 0, 1),
          command("I3", "Side steps go to the right at 0, to the left at 1.", 0, 0),
          command("I4", "The left legs walk ahead at -1, backwards at 1.", -1, -1),
          command("I5", "The right legs walk ahead at -1, backwards at 1.", -1, -1),
          command("action", actions + ".", 0, 0, Runtime::actions),
          command("by_hand", "1 ignores obstacles and lamps, even while walking ahead.", 0, 0)};
}

std::vector<State> network_states() {
  std::vector<State> states{{.name = "HL", .start = -1},
                            {.name = "HR", .start = -1},
                            {.name = "O1", .start = -1},
                            {.name = "O2", .start = -1}};
  for (int n = 1; n <= 14; ++n) {
    states.push_back({.name = std::format("H{}", n), .start = n <= 2 ? rhythm_start : 0});
  }
  for (const std::string network : {"VL", "VR"}) {
    for (const char* neuron : {"x", "y", "1", "2", "3", "4", ""})
      states.push_back({network + neuron});
  }
  const auto add = [&](std::string name, float start) {
    states.push_back({std::move(name), Unit::none, State::Role::discrete, start});
  };
  for (const auto [i, start] : std::views::enumerate(reactive_actions.front().commands)) {
    add(std::format("I{}_used", i + 1), start);
  }
  add("mean_light", -1);
  add("at_lamp", 0);
  add("turned_over", 0);
  return states;
}

Shape shape_of(const Robot& robot, const std::vector<ReactiveLeg>& legs) {
  static const Shape common{.inputs = all_inputs(),
                            .states = network_states(),
                            .step = reactive_step,
                            .fade_time = starting_time};
  Shape shape = common;
  shape.outputs = joint_outputs(robot);
  for (const auto& [leg, described] : std::views::zip(legs, robot.legs)) {
    for (const auto& [role, prefix] :
         std::views::zip(leg.roles, std::array{"TC_", "CTr_", "FTi_"})) {
      shape.states.push_back(
          {.name = prefix + described.name, .output = shape.outputs[role.joint].name});
    }
  }
  return shape;
}

// For each joint: its motor neuron, its angle when that gives 0, and its gain.
std::vector<std::array<double, Runtime::per_output>> joint_rows(
    const Robot& robot, const std::vector<ReactiveLeg>& legs, const Parameters& parameters) {
  const std::vector<const Joint*> joints = robot.joints();
  std::vector<std::array<double, Runtime::per_output>> rows;
  rows.reserve(joints.size());
  for (const Joint* joint : joints) rows.push_back({0, joint->standing, 0});
  const std::array gains{parameters["swing"], parameters["lift"], parameters["reach"]};
  const double idle_reach = -gains[At::FTi] * std::tanh(parameters["fti_bias"]);
  double motor = 0;
  for (const ReactiveLeg& leg : legs) {
    const std::array shifts{leg.place * parameters["splay"] - leg.heading, 0.0, idle_reach};
    for (const auto& [role, gain, shift] : std::views::zip(leg.roles, gains, shifts)) {
      // A joint near the end of its range keeps its whole swing, about another centre.
      const Joint& joint = *joints[role.joint];
      const double room = std::min(gain, (joint.upper - joint.lower) / 2);
      const double centre = std::max(
          std::min(joint.standing + role.sign * shift, joint.upper - room), joint.lower + room);
      rows[role.joint] = {motor++, centre, role.sign * gain};
    }
  }
  return rows;
}

Equations equations_for(const Robot& robot, const std::vector<ReactiveLeg>& legs,
                        const Parameters& parameters) {
  const auto rows = joint_rows(robot, legs, parameters);
  Equations equations = equations_of<Runtime>("reactive.h", "Reactive", legs.size(), rows.size());
  std::vector<float>& table = equations.table = reactive_weights(parameters);
  for (const ReactiveAction& action : reactive_actions) table.append_range(action.commands);
  for (const ReactiveLeg& leg : legs) {
    for (const bool yes : {leg.first_group, !leg.left, leg.front}) table.push_back(yes ? 1 : -1);
  }
  table.append_range(rows | std::views::join);
  equations.scratch = At::motors;
  return equations;
}

ControllerPtr load(const JsonNode& saved, const RobotPtr& robot) {
  Parameters parameters = reactive_parameters();
  for (const Parameter& parameter : parameters) saved[parameter.name].number();
  parameters.read(saved);
  return std::make_shared<ReactiveController>(robot, reactive_legs(*robot), std::move(parameters));
}

ControllerPtr make(const RobotPtr& robot) {
  return std::make_shared<ReactiveController>(robot, reactive_legs(*robot), reactive_parameters());
}

}  // namespace

ReactiveController::ReactiveController(RobotPtr robot, std::vector<ReactiveLeg> legs,
                                       Parameters parameters)
    : Controller(shape_of(*robot, legs), equations_for(*robot, legs, parameters)),
      robot_(std::move(robot)),
      legs_(std::move(legs)),
      parameters_(std::move(parameters)) {}

// From the first to the last time that H1 rises through zero, once the oscillator has settled.
double ReactiveController::period() const {
  constexpr int settling = 300;
  constexpr int steps = 2000;
  const std::vector<float> weights = reactive_weights(parameters_);
  std::array<float, At::H2 + 1> now{};
  now[At::H1] = now[At::H2] = rhythm_start;
  std::vector<double> rises;
  for (int step = 0; step < steps; ++step) {
    const auto was = now;
    Runtime::oscillate(weights.data(), was.data(), now.data());
    if (std::hypot(now[At::H1], now[At::H2]) < 1e-3) return 0;
    if (step >= settling && was[At::H1] < 0 && now[At::H1] >= 0) {
      rises.push_back(step + static_cast<double>(was[At::H1] / (was[At::H1] - now[At::H1])));
    }
  }
  if (rises.size() < 2) return 0;
  return reactive_step * (rises.back() - rises.front()) / static_cast<double>(rises.size() - 1);
}

Json ReactiveController::save() const { return parameters_.to_json(); }

ControllerPtr ReactiveController::with(const Parameters& edited) const {
  return std::make_shared<ReactiveController>(robot_, legs_, edited);
}

std::vector<std::string> ReactiveController::value_names(std::string_view input) const {
  return input == "action" ? action_names() : std::vector<std::string>();
}

Family reactive_family() {
  return {.kind = "reactive", .label = "Reactive network", .load = load, .make = make};
}

}  // namespace gaitsmith
