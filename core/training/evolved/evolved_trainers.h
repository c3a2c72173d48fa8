// Evolves circuits and networks: each phase of each design of leg in turn, on one thread.
#pragma once

#include "core/training/trainer.h"

namespace gaitsmith {

// Progress::best gives an EvolvedController, in which a phase not yet begun has a blank genome.
Trainer ehw_trainer();
Trainer ann_trainer();

}  // namespace gaitsmith
