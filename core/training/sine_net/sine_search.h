// The loop of a sine-net's training: generations of CMA-ES, each followed by a review.
#pragma once

#include "core/training/sine_net/method.h"

namespace gaitsmith {

// Reports the best reward, the mean reward, the validation pass rate and the difficulty.
TrainingResult search_sine_net(const SineMethod& method, const TrainingRequest& request,
                               const ProgressReport& report, std::stop_token stop);

}  // namespace gaitsmith
