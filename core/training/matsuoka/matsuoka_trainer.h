// Teaches a Matsuoka CPG a gait or a recording. docs/matsuoka.md describes the methods.
#pragma once

#include "core/training/trainer.h"

namespace gaitsmith {

Trainer matsuoka_trainer();

}  // namespace gaitsmith
