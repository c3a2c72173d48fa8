// Moves the body by its feet alone: it rests on the lowest ones, and goes wherever those that are
// down slip least. Nothing has inertia, and no command is looked at.
#pragma once

#include <memory>

#include "core/simulation/body.h"

namespace gaitsmith {

// It starts at the origin, standing.
std::unique_ptr<Body> make_kinematic_body(RobotPtr robot);

}  // namespace gaitsmith
