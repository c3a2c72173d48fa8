// The network that a training starts from.
#pragma once

#include "core/controllers/sine_net_weights.h"
#include "core/training/trainer.h"

namespace gaitsmith {

// A gait, a bound recording or a sine-net.
bool can_start_sine_net(const Controller& start);

// Throws Error if the start does not fit the robot or the options.
SineWeights first_network(const TrainingRequest& request);

}  // namespace gaitsmith
