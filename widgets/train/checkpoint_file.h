// Where the window keeps the checkpoint of a long training.
#pragma once

#include <QString>

#include "core/training/trainer.h"

namespace gaitsmith {

// A file in the user's cache, named after all that decides the result, so that only the very same
// training finds it again. Empty if the trainer keeps none, or the cache cannot be written.
QString checkpoint_file(const Trainer& trainer, const TrainingRequest& request);

}  // namespace gaitsmith
