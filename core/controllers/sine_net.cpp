#include "core/controllers/sine_net.h"

#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "core/controllers/designed_gait.h"
#include "core/controllers/sine_net_layout.h"
#include "core/gait/presets.h"
#include "core/runtime/sine_net.h"

namespace gaitsmith {
namespace {

using Runtime = runtime::SineNet;

constexpr double step = 1.0 / static_cast<int>(Runtime::steps_per_second);
constexpr double starting_time = 0.5;  // s from standing to the full motion
constexpr float longest_wait = 2;      // s for a yaw sensor's first reading

std::vector<Input> sensor_inputs(int count) {
  const auto sensor = [](const char* name, const char* help, Unit unit, float most) {
    return Input{name, help, unit, Input::Role::sensor, -most, most};
  };
  std::vector<Input> inputs{
      sensor("roll", "Positive when the left side is up.", Unit::radian, 1.5F),
      sensor("pitch", "Positive when the nose is down.", Unit::radian, 1.5F),
      sensor("roll_rate", "The gyroscope's x axis, which points ahead.", Unit::radian_per_second,
             15),
      sensor("pitch_rate", "The gyroscope's y axis, which points left.", Unit::radian_per_second,
             15),
      sensor("yaw",
             "Grows in a left turn; wrapped or not. The first reading is the course to hold.",
             Unit::radian, 1000)};
  inputs.resize(count);
  return inputs;
}

Shape shape_of(const SineWeights& weights) {
  Shape shape{.inputs = sensor_inputs(weights.sensors()),
              .outputs = weights.outputs,
              .step = step,
              .fade_time = starting_time};
  for (Output& output : shape.outputs) output.speed *= static_cast<float>(weights.joint_speed);
  for (std::size_t n = 1; n <= weights.neurons.size(); ++n) {
    shape.states.push_back({std::format("phase_{}", n), Unit::share, State::Role::phase});
  }
  for (const Input& input : shape.inputs) {
    shape.states.push_back({"felt_" + input.name, input.unit, State::Role::discrete});
  }
  if (weights.has_yaw) {
    shape.states.push_back({"course", Unit::radian, State::Role::discrete});
    shape.states.push_back({"course_wait", Unit::second, State::Role::discrete, longest_wait});
  }
  return shape;
}

Equations equations_for(const SineWeights& weights) {
  Equations equations = equations_of<Runtime>("sine_net.h", "SineNet", weights.neurons.size(),
                                              weights.sensors(), weights.outputs.size());
  const auto add = [&](double value) { equations.table.push_back(static_cast<float>(value)); };
  add(step / (step + weights.smoothing));
  for (const double bias : weights.bias) add(bias);
  for (const SineNeuron& neuron : weights.neurons) {
    add(weights.millihertz(neuron));
    add(neuron.phase);
    for (int i = 0; i < weights.sensors(); ++i) {
      add(neuron.sensing[i] * (i == Runtime::yaw ? weights.steering : weights.feedback));
    }
    for (const double weight : neuron.readout) add(weight * weights.amplitude);
  }
  return equations;
}

ControllerPtr load(const JsonNode& saved, const RobotPtr& /*robot*/) {
  return std::make_shared<SineNet>(read_sine_weights(saved));
}

ControllerPtr make(const RobotPtr& robot) {
  SineWeights weights = standing_sine_net(*robot, 12, true);
  play_cycle(weights,
             DesignedGait(robot, preset_gait(*robot, pattern_names(*robot).front())).cycle());
  return std::make_shared<SineNet>(std::move(weights));
}

}  // namespace

SineNet::SineNet(SineWeights weights)
    : Controller(shape_of(weights), equations_for(weights)), weights_(std::move(weights)) {}

Json SineNet::save() const { return sine_weights_json(weights_); }

ControllerPtr SineNet::with(const Parameters& edited) const {
  SineWeights weights = weights_;
  apply_sine_settings(weights, edited);
  return std::make_shared<SineNet>(std::move(weights));
}

Family sine_net_family() {
  return {.kind = "sine-net", .label = "Sine-net", .load = load, .make = make};
}

}  // namespace gaitsmith
