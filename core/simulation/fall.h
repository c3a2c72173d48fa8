// When a robot has tipped over.
#pragma once

#include "core/robot/robot.h"
#include "core/simulation/world.h"

namespace gaitsmith {

inline constexpr double falling_tilt = 0.5;  // rad

// The size of the body's roll or pitch, whichever is greater, against the slope that it stands on.
double tilt_on(const Terrain& terrain, const Placement& body, double body_length);

}  // namespace gaitsmith
