// Projects to start from.
#pragma once

#include <string>

#include "core/project/project.h"

namespace gaitsmith {

// The robot under reactive control, in one of arena_scenes(). Throws Error if its legs do not suit.
Project example_project(const RobotPtr& robot, const std::string& scene);

}  // namespace gaitsmith
