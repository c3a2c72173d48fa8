// The parts of finding and averaging cycles that work in the frequency domain.
#pragma once

#include <optional>
#include <vector>

#include "core/gait/period_motion.h"

namespace gaitsmith {

// The shortest time after which all joints repeat about as well as they ever do, to a few percent.
// Nothing if they never do. The motion must hold nearly two cycles.
std::optional<double> rough_period(const Motion& motion);

// The mean of two or more cycles, without the harmonics that they disagree on: those are noise.
// Their common length is a power of two.
Poses steady_mean(const std::vector<Poses>& cycles);

}  // namespace gaitsmith
