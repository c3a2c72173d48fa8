// A run of a given length, and what it came to.
#pragma once

#include <functional>

#include "core/base/table.h"
#include "core/simulation/run.h"
#include "core/simulation/walk_measures.h"

namespace gaitsmith {

struct Walk : WalkMeasures {
  Table log;  // time, the outputs, then x, y, z, roll, pitch and yaw, after each step
};

// The columns of such a log, and one more row of it.
std::vector<Column> pose_columns(std::span<const Output> outputs);
void log_pose(Table& log, const Frame& frame, std::span<const float> outputs);

// Steps the run for that long. Any `watcher` sees each frame.
Walk walk(Run& run, double seconds, bool keep_log = true,
          const std::function<void(const Frame&)>& watcher = {});

}  // namespace gaitsmith
