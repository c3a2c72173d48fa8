// The default method. The readout is solved, not searched, so CMA-ES has only to find oscillators
// whose one cycle is rich enough and draws in every start.
#pragma once

#include "core/training/matsuoka/lesson.h"
#include "core/training/trainer.h"

namespace gaitsmith {

// Each report holds the loss and the error of the best network so far.
TrainingResult search_matsuoka(const Lesson& lesson, const TrainingRequest& request,
                               const ProgressReport& report, std::stop_token stop);

}  // namespace gaitsmith
