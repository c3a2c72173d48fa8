// What a rollout earns. One that blew up earns NaN, which the search ranks below all else.
#pragma once

#include "core/simulation/walk_measures.h"

namespace gaitsmith {

// D sign(Vavg) |Vavg^n / Vmax|, with D = 2000 and n = 2.
double paper_reward(const WalkMeasures& walk);

// Up to 1 for speed, of which slipping, rocking, turning, dragging a foot and trembling each take a
// share. A fall is worse than standing still.
double steady_reward(const WalkMeasures& walk);

}  // namespace gaitsmith
