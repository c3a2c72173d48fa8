// The training method of Szadkowski, Čížek and Faigl (2018): back-propagation through time with
// RMSprop, first of one unit, then of each leg, then of the body.
#pragma once

#include "core/training/trainer.h"

namespace gaitsmith {

// Each report holds two values: the loss, and the error over the cycles that are being fitted. The
// summary is left to the caller.
TrainingResult train_matsuoka_by_paper(const TrainingRequest& request, const ProgressReport& report,
                                       std::stop_token stop);

}  // namespace gaitsmith
