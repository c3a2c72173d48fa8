// A run of a given length, and what it came to.
#pragma once

#include <optional>

#include "core/base/table.h"
#include "core/simulation/run.h"

namespace gaitsmith {

struct Walk {
  double distance = 0;  // along the world's x
  double drift = 0;     // along the world's y
  double heading = 0;
  bool fell = false;
  std::optional<double> least_margin;
  Table log;  // time, the outputs, then x, y, z, roll, pitch and yaw, after each step
};

// Steps the run for that long.
Walk walk(Run& run, double seconds, bool keep_log = true);

}  // namespace gaitsmith
