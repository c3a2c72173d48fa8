#include "core/controllers/sine_net_weights.h"

#include <cmath>
#include <numeric>

#include <nlohmann/json.hpp>

namespace gaitsmith {
namespace {

constexpr double highest_multiple = 8;
constexpr int slowest_rhythm = 50;  // mHz

struct Setting {
  double SineWeights::* member;
  Parameter parameter;
};

std::vector<Setting> settings_of(const SineWeights& weights) {
  std::vector<Setting> settings{
      {&SineWeights::frequency,
       {"frequency", "Frequency", "Of the rhythm; that of every neuron changes with it.",
        Unit::hertz, slowest_rhythm / 1000.0, 4}},
      {&SineWeights::amplitude,
       {"amplitude", "Amplitude", "Scales the whole motion about the middle pose.", Unit::share, 0,
        1.5}},
      {&SineWeights::feedback,
       {"feedback", "Balance", "Scales the response to roll, pitch and their rates.", Unit::share,
        0, 2}},
      {&SineWeights::joint_speed,
       {"joint_speed", "Joint speed", "The fastest that a joint is told to move, of its servo's.",
        Unit::share, 0.1, 1}},
      {&SineWeights::smoothing,
       {"smoothing", "Smoothing", "The time constant of the filter on every sensor.", Unit::second,
        0, 0.5}}};
  if (weights.has_yaw) {
    settings.push_back(
        {&SineWeights::steering,
         {"steering", "Course holding", "Scales the response to yaw.", Unit::share, 0, 2}});
  }
  for (auto& [member, parameter] : settings) parameter.value = weights.*member;
  return settings;
}

double read_weight(const JsonNode& node) {
  return node.number(-SineWeights::largest, SineWeights::largest);
}

std::vector<double> read_weights(const JsonNode& node, std::size_t count) {
  std::vector<double> values;
  for (const JsonNode& entry : node.list(count, count)) values.push_back(read_weight(entry));
  return values;
}

}  // namespace

int SineWeights::millihertz(const SineNeuron& neuron) const {
  return static_cast<int>(std::lround(std::round(1000 * frequency) * neuron.multiple));
}

double SineWeights::period() const {
  int shared = 0;
  for (const SineNeuron& neuron : neurons) shared = std::gcd(shared, millihertz(neuron));
  return shared >= slowest_rhythm ? 1000.0 / shared : 0;
}

Parameters sine_settings(const SineWeights& weights) {
  Parameters parameters;
  for (const Setting& setting : settings_of(weights)) parameters.add(setting.parameter);
  return parameters;
}

void apply_sine_settings(SineWeights& weights, const Parameters& settings) {
  for (const auto& [member, parameter] : settings_of(weights)) {
    weights.*member = settings[parameter.name];
  }
}

Json sine_weights_json(const SineWeights& weights) {
  Json json = sine_settings(weights).to_json();
  json["yaw"] = weights.has_yaw;
  json["outputs"] = outputs_json(weights.outputs);
  json["bias"] = weights.bias;
  for (const SineNeuron& neuron : weights.neurons) {
    json["neurons"].push_back({{"multiple", neuron.multiple},
                               {"phase", neuron.phase},
                               {"sensing", neuron.sensing},
                               {"readout", neuron.readout}});
  }
  return json;
}

SineWeights read_sine_weights(const JsonNode& saved) {
  SineWeights weights{.outputs = read_outputs(saved["outputs"]), .has_yaw = saved["yaw"].boolean()};
  for (const JsonNode& output : saved["outputs"].list()) output["speed"].number(1e-3, 1e6);
  for (const auto& [member, parameter] : settings_of(weights)) {
    weights.*member = saved[parameter.name].number(parameter.minimum, parameter.maximum);
  }
  weights.bias = read_weights(saved["bias"], weights.outputs.size());
  for (const JsonNode& neuron : saved["neurons"].list(1, SineWeights::most_neurons)) {
    weights.neurons.push_back({neuron["multiple"].number(-highest_multiple, highest_multiple),
                               read_weight(neuron["phase"]),
                               read_weights(neuron["sensing"], weights.sensors()),
                               read_weights(neuron["readout"], weights.outputs.size())});
  }
  return weights;
}

}  // namespace gaitsmith
