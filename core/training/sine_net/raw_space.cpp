#include <algorithm>
#include <cmath>

#include "core/runtime/sine_net.h"
#include "core/training/sine_net/search_space.h"

namespace gaitsmith {

SearchSpace raw_space(const SineWeights& origin, const RawSteps& steps, double highest_frequency) {
  const auto outputs = static_cast<int>(origin.outputs.size());
  const int per_neuron = 2 + origin.sensors() + outputs;
  const Parameter range = sine_settings(origin).at("frequency");
  const auto network_at = [=](std::span<const double> point) {
    auto next = point.begin();
    const auto move = [&](double& weight, double step) {
      weight = std::clamp(weight + step * *next++, -SineWeights::largest, SineWeights::largest);
    };
    SineWeights weights = origin;
    for (double& bias : weights.bias) move(bias, steps.readout);
    double fastest = 0;
    for (SineNeuron& neuron : weights.neurons) {
      double& hertz = neuron.multiple *= origin.frequency;
      const double most = std::max(highest_frequency, std::abs(hertz));
      move(hertz, steps.hertz);
      hertz = std::clamp(hertz, -most, most);
      fastest = std::max(fastest, std::abs(hertz));
      move(neuron.phase, steps.phase);
      for (int i = 0; i < weights.sensors(); ++i) {
        const bool is_rate = i == runtime::SineNet::roll_rate || i == runtime::SineNet::pitch_rate;
        move(neuron.sensing[i], is_rate ? steps.rate : steps.angle);
      }
      for (double& weight : neuron.readout) move(weight, steps.readout);
    }
    weights.frequency = std::clamp(fastest, range.minimum, range.maximum);
    for (SineNeuron& neuron : weights.neurons) neuron.multiple /= weights.frequency;
    return weights;
  };
  return {outputs + per_neuron * static_cast<int>(origin.neurons.size()), network_at};
}

}  // namespace gaitsmith
