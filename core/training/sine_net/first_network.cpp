#include "core/training/sine_net/first_network.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/controllers/capabilities.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/sine_net.h"
#include "core/controllers/sine_net_layout.h"
#include "core/gait/presets.h"

namespace gaitsmith {
namespace {

SineWeights continued(const SineNet& start, const TrainingRequest& request) {
  SineWeights weights = start.weights();
  const std::vector<Output> joints = joint_outputs(*request.robot);
  if (!std::ranges::equal(weights.outputs, joints, {}, &Output::name, &Output::name)) {
    throw Error("start", "Its joints are not those of this robot.",
                "Start from a gait, or afresh.");
  }
  const int neurons = request.options.whole("neurons");
  const std::string& yaw = request.options.choice("yaw");
  if ((neurons != 0 && neurons != std::ssize(weights.neurons)) ||
      (yaw != "auto" && (yaw == "yes") != weights.has_yaw)) {
    throw Error("start",
                std::format("It has {} neurons {} yaw, and training cannot change that.",
                            weights.neurons.size(), weights.has_yaw ? "with" : "without"),
                "Leave the options neurons and yaw out.");
  }
  weights.outputs = joints;
  for (SineNeuron& neuron : weights.neurons) {
    for (double& weight : neuron.readout) weight *= weights.amplitude;
  }
  weights.amplitude = 1;
  return weights;
}

// That of a pendulum as long as the shortest leg, and half as much again.
double lively_frequency(const Robot& robot) {
  const double reach = std::ranges::min(robot.legs, {}, &Leg::length).length();
  return 1.5 * std::sqrt(9.81 / reach) / (2 * pi);
}

// The presets stroll, which is too slow for a real walk.
void play_brisk_preset(SineWeights& weights, const RobotPtr& robot) {
  const Gait gait = preset_gait(*robot, pattern_names(*robot).front());
  play_cycle(weights, DesignedGait(robot, gait).cycle());
  weights.frequency = std::min(0.7 * robot->body_length() / gait.stride, lively_frequency(*robot));
}

}  // namespace

bool can_start_sine_net(const Controller& start) {
  const bool has_servos = std::ranges::any_of(start.shape().outputs, [](const Output& output) {
    return output.speed != Output::unlimited;
  });
  return start.as<SineNet>() != nullptr || (start.as<CycleSource>() != nullptr && has_servos);
}

SineWeights first_network(const TrainingRequest& request) {
  const Parameters& options = request.options;
  const ControllerPtr& start = request.start;
  if (start && !can_start_sine_net(*start)) {
    throw Error("start", "A sine-net cannot go on from this.",
                "Name a gait, a bound recording or a sine-net.");
  }
  if (start && start->as<SineNet>() != nullptr) return continued(*start->as<SineNet>(), request);

  const bool by_paper = options.choice("method") == "paper";
  const bool has_yaw = options.choice("yaw") == "auto" ? !by_paper : options.choice("yaw") == "yes";
  const int usual_neurons = has_yaw ? 12 : 8;
  const int neurons = options.whole("neurons");
  SineWeights weights =
      standing_sine_net(*request.robot, neurons > 0 ? neurons : usual_neurons, has_yaw);
  if (start) {
    start->require_usable("start", {});
    play_cycle(weights, start->as<CycleSource>()->cycle());
  } else if (by_paper) {
    for (SineNeuron& neuron : weights.neurons) {
      neuron = {0, 0, std::vector<double>(weights.sensors()), neuron.readout};
    }
  } else if (options.choice("first_guess") == "preset") {
    play_brisk_preset(weights, request.robot);
  } else {
    weights.frequency = lively_frequency(*request.robot);
  }
  return weights;
}

}  // namespace gaitsmith
