// A short name for a training, by which its checkpoint is found again.
#pragma once

#include <string>

#include "core/training/trainer.h"

namespace gaitsmith {

// 64 hexadecimal digits that stand for `label` and for all in the request that decides its result.
std::string request_digest(const std::string& label, const TrainingRequest& request);

}  // namespace gaitsmith
