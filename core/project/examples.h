// Projects to start from.
#pragma once

#include <string>

#include "core/project/project.h"

namespace gaitsmith {

// With its defaults, under a free name; returns its id. Throws Error if the legs do not suit it.
int add_reactive_control(Project& project);

// The robot under that control, in one of arena_scenes().
Project example_project(const RobotPtr& robot, const std::string& scene);

}  // namespace gaitsmith
