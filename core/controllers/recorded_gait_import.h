// The whole of importing a recording, in one call.
#pragma once

#include "core/controllers/recorded_gait.h"
#include "core/gait/recording_average.h"

namespace gaitsmith {

struct ImportOptions {
  RecordingOptions reading;
  std::optional<double> from, to;  // s
  bool bind = false;               // by propose_binding
};

struct ImportedGait {
  std::shared_ptr<const RecordedGait> controller;
  std::vector<Measure> measures;   // period, cycles, from, to, unevenness, scatter
  std::vector<std::string> notes;  // sentences for the user
};

// The result is always usable. Bound to servos that are too slow for it, it is played at the
// shortest period that they can follow, and a note says so. Throws Error on a file that cannot be
// used, and with `bind` if no name matches or an angle leaves its joint's range.
ImportedGait import_recording(const RobotPtr& robot, const std::string& path,
                              const ImportOptions& options = {});

// Its last stage, for a caller that has read, averaged and bound by itself. The notes are the
// recording's, the average's and its own.
ImportedGait gait_from_recording(const RobotPtr& robot, const Recording& recording,
                                 const AveragedCycle& average, const Binding& binding);

}  // namespace gaitsmith
