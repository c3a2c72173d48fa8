// The numbers of a sine-net, and their place in a project file.
#pragma once

#include <vector>

#include "core/base/parameters.h"
#include "core/controllers/shape.h"

namespace gaitsmith {

struct SineNeuron {
  double multiple = 1;          // of the network's frequency: its weight on time
  double phase = 0;             // b1
  std::vector<double> sensing;  // its row of W1, in the order of runtime::SineNet's sensors
  std::vector<double> readout;  // its column of W2

  bool operator==(const SineNeuron&) const = default;
};

struct SineWeights {
  static constexpr int most_neurons = 256;
  static constexpr double largest = 1000;  // of any weight

  std::vector<Output> outputs;  // with the servos' own speeds
  std::vector<double> bias;     // b2
  std::vector<SineNeuron> neurons;
  bool has_yaw = false;

  // What the user can set; see sine_settings.
  double frequency = 1;
  double amplitude = 1;
  double feedback = 1;
  double steering = 1;
  double joint_speed = 1;  // as a share of each servo's
  double smoothing = 0;

  int sensors() const { return has_yaw ? 5 : 4; }
  // Frequencies are whole numbers of millihertz, which lets a phase be exact.
  int millihertz(const SineNeuron& neuron) const;
  // After which every neuron repeats; 0 if that takes over 20 s, or if none oscillates.
  double period() const;

  bool operator==(const SineWeights&) const = default;
};

Parameters sine_settings(const SineWeights& weights);
void apply_sine_settings(SineWeights& weights, const Parameters& settings);

Json sine_weights_json(const SineWeights& weights);
SineWeights read_sine_weights(const JsonNode& saved);

}  // namespace gaitsmith
