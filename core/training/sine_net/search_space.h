// The networks that a search can reach. The origin is the network that it starts from, and a step
// of 1 along any axis is a sensible first try.
#pragma once

#include <functional>
#include <span>

#include "core/controllers/sine_net_weights.h"

namespace gaitsmith {

struct SearchSpace {
  int dimension = 0;
  std::function<SineWeights(std::span<const double> point)> network_at;
};

// A step of 1 in each kind of weight.
struct RawSteps {
  double hertz, phase, angle, rate, readout;
};

// One axis for every weight and bias. No neuron is sped up past `highest_frequency`.
SearchSpace raw_space(const SineWeights& origin, const RawSteps& steps, double highest_frequency);

// For a network of the standard layout. One axis is the shared frequency. Each other moves the feet
// forwards, outwards or upwards, by a wave in each leg's own phase, perhaps times a sensor; left
// and right do so as mirror images. `reach` scales every step.
SearchSpace foot_space(const Robot& robot, const SineWeights& origin, bool with_sensors,
                       double reach, double highest_frequency);

// Lengthens the strides on the side that the robot has turned to, and shortens the others. A
// network that already steers, or cannot, is left alone.
void add_course_holding(const Robot& robot, SineWeights& weights);

}  // namespace gaitsmith
