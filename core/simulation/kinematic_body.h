// Moves the body by its feet alone: it rests on the lowest ones, and goes wherever those that are
// down slip least. Nothing has inertia, and no command is looked at.
#pragma once

#include <memory>

#include "core/simulation/arena.h"
#include "core/simulation/body.h"

namespace gaitsmith {

// It starts there, standing. An obstacle holds it off, and its feet then slip.
std::unique_ptr<Body> make_kinematic_body(RobotPtr robot, const GroundPose& start = {});

}  // namespace gaitsmith
