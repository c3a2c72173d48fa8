// A first layer for a sine-net in which every neuron has one job, and all share one rhythm.
#pragma once

#include "core/controllers/sine_net_weights.h"
#include "core/gait/cycle.h"

namespace gaitsmith {

// Its readout is zero, so the robot stands. As far as they last, the neurons are: a sine and a
// cosine of the rhythm; two more whose phase the yaw shifts; two of twice the frequency; one for
// each other sensor alone; and then pairs for the other sensors and harmonics.
SineWeights standing_sine_net(const Robot& robot, int neurons, bool has_yaw);

// Whether the first layer is that of standing_sine_net.
bool has_standard_layout(const SineWeights& weights);

// Makes such a network play the cycle's Fourier series, as far as it has neurons for that. An
// output that has no track of its name stays as it is.
void play_cycle(SineWeights& weights, const Cycle& cycle);

}  // namespace gaitsmith
