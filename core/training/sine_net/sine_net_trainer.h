// Trains a sine-net in physics, by CMA-ES.
#pragma once

#include "core/training/trainer.h"

namespace gaitsmith {

Trainer sine_net_trainer();

}  // namespace gaitsmith
