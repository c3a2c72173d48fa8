#include "core/controllers/sine_net_layout.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/runtime/sine_net.h"

namespace gaitsmith {
namespace {

using Runtime = runtime::SineNet;

constexpr int no_sensor = -1;
// Small enough that a neuron's response keeps its sign over the whole range of its sensor.
constexpr std::array sensor_weights{0.5, 0.5, 0.1, 0.1, 0.25};

struct Job {
  int harmonic;
  int sensor;
};

constexpr std::array jobs{
    Job{1, no_sensor},           Job{1, Runtime::yaw},       Job{2, no_sensor},
    Job{0, Runtime::roll},       Job{0, Runtime::pitch},     Job{0, Runtime::roll_rate},
    Job{0, Runtime::pitch_rate}, Job{1, Runtime::roll},      Job{1, Runtime::pitch},
    Job{3, no_sensor},           Job{1, Runtime::roll_rate}, Job{1, Runtime::pitch_rate},
    Job{0, Runtime::yaw},        Job{2, Runtime::yaw},       Job{2, Runtime::roll},
    Job{2, Runtime::pitch}};

// Once every job is taken they are dealt again, to neurons that lie between the earlier ones.
std::vector<SineNeuron> first_layer(std::size_t count, int sensors) {
  std::vector<SineNeuron> neurons;
  for (std::size_t turn = 0; neurons.size() < count; ++turn) {
    const auto [harmonic, sensor] = jobs[turn % jobs.size()];
    if (sensor >= sensors) continue;
    const std::size_t round = turn / jobs.size();
    const double between = 1 - 1 / static_cast<double>(round + 1);
    SineNeuron neuron{static_cast<double>(harmonic), harmonic > 0 ? between * pi / 2 : 0,
                      std::vector<double>(sensors)};
    if (sensor != no_sensor) neuron.sensing[sensor] = sensor_weights[sensor] * (1 + between);
    neurons.push_back(neuron);
    neuron.phase += pi / 2;
    if (harmonic > 0) neurons.push_back(neuron);
  }
  neurons.resize(count);
  return neurons;
}

}  // namespace

SineWeights standing_sine_net(const Robot& robot, int neurons, bool has_yaw) {
  SineWeights weights{.outputs = joint_outputs(robot), .has_yaw = has_yaw};
  for (const Output& output : weights.outputs) weights.bias.push_back(output.rest);
  weights.neurons = first_layer(neurons, weights.sensors());
  for (SineNeuron& neuron : weights.neurons) neuron.readout.resize(weights.outputs.size());
  return weights;
}

bool has_standard_layout(const SineWeights& weights) {
  return std::ranges::equal(weights.neurons, first_layer(weights.neurons.size(), weights.sensors()),
                            [](const SineNeuron& a, const SineNeuron& b) {
                              return a.multiple == b.multiple && a.phase == b.phase &&
                                     a.sensing == b.sensing;
                            });
}

void play_cycle(SineWeights& weights, const Cycle& cycle) {
  const Parameter range = sine_settings(weights).at("frequency");
  weights.frequency = std::clamp(1 / cycle.period, range.minimum, range.maximum);
  for (const Cycle::Track& track : cycle.tracks) {
    const int output = index_of(weights.outputs, track.name);
    if (output < 0) continue;
    constexpr int samples = 256;
    std::array<double, samples> left{};  // what the neurons so far do not play
    double mean = 0;
    for (int i = 0; i < samples; ++i) mean += (left[i] = track.at(1.0 * i / samples)) / samples;
    weights.bias[output] = mean;
    for (SineNeuron& neuron : weights.neurons) {
      double& weight = neuron.readout[output] = 0;
      if (std::ranges::max(neuron.sensing) > 0) continue;
      const auto wave = [&](int i) {
        return std::sin(2 * pi * neuron.multiple * i / samples + neuron.phase);
      };
      for (int i = 0; i < samples; ++i) weight += 2 * left[i] * wave(i) / samples;
      for (int i = 0; i < samples; ++i) left[i] -= weight * wave(i);
    }
  }
}

}  // namespace gaitsmith
