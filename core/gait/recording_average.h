// From a recording to one cycle: find its rhythm, follow the phase, and average the steady cycles.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gait/cycle.h"
#include "core/gait/recording.h"

namespace gaitsmith {

inline constexpr double shortest_recorded_period = 0.005;  // s
inline constexpr double longest_recorded_period = 60;

// In the recording's own seconds.
struct Stretch {
  double from = 0;
  double to = 0;
};

struct AveragedCycle {
  Cycle cycle;                  // one track for each of the recording's joints, and the period
  Stretch steady;               // from the start of the first cycle used to the end of the last
  std::vector<Stretch> cycles;  // those that were averaged; pauses and stumbles lie between them
  double unevenness = 0;        // the standard deviation of their lengths, as a share of the period
  double scatter = 0;           // rad; the RMS distance of those cycles from their average
  std::vector<std::string> notes;  // sentences for the user
};

// Looks between `from` and `to`, or in the whole recording. Throws Error if that stretch is
// impossible, too short, or has no rhythm. Milliseconds for most files, seconds for the largest.
AveragedCycle average_cycles(const Recording& recording, std::optional<double> from = {},
                             std::optional<double> to = {});

}  // namespace gaitsmith
