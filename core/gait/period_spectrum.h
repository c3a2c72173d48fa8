// The parts of finding and averaging cycles that work in the frequency domain.
#pragma once

#include <vector>

#include "core/gait/period_motion.h"

namespace gaitsmith {

// Guesses at the period, to a few percent. The first is the shortest time after which all joints
// repeat about as well as they ever do. A second is a much shorter one that they follow loosely: an
// uneven pace can repeat by chance after several cycles. None if nothing repeats, or if the motion
// holds well under two cycles.
std::vector<double> rough_periods(const Motion& motion);

// The mean of two or more cycles, without the harmonics that they disagree on: those are noise.
// Their common length is a power of two.
Poses steady_mean(const std::vector<Poses>& cycles);

}  // namespace gaitsmith
