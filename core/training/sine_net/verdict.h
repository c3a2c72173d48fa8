// Judges a trained sine-net on trials that had no part in its training.
#pragma once

#include "core/training/sine_net/search_record.h"

namespace gaitsmith {

// After a stop, it says so and judges nothing.
TrainingSummary judge_sine_net(const TrainingRequest& request, const SearchRecord& record,
                               TrialRunner& runner);

}  // namespace gaitsmith
