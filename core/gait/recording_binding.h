// Which column of a recording drives which joint of the robot.
#pragma once

#include <string>
#include <vector>

#include "core/gait/cycle.h"
#include "core/robot/robot.h"

namespace gaitsmith {

// For each track of a cycle, the name of its joint, or "" if it drives none. An empty list means
// that the recording is not bound.
using Binding = std::vector<std::string>;

// By name, ignoring letter case, accents, spaces and punctuation. Empty if no name matches.
Binding propose_binding(const Cycle& cycle, const Robot& robot);

// The same, but throws Error, at `place`, if no name matches.
Binding require_binding(const Cycle& cycle, const Robot& robot, const std::string& place);

}  // namespace gaitsmith
