// What a gait needs to know of a robot: how it stands, and each leg's closed form.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/robot/robot.h"

namespace gaitsmith {

struct Stance {
  std::vector<Vector3> feet;  // the centres of their balls, in the body's frame
  Vector3 centre_of_mass{};
  double height = 0;  // of the body's origin above the ground
  double width = 0;   // between the left and the right feet
};

Stance stance_at(const Robot& robot, std::span<const float> angles);
Stance standing_stance(const Robot& robot);

// The table of runtime::Leg. Throws Error if the leg fits no closed form.
std::vector<float> leg_table(const Leg& leg);

// Whether any leg moves in one plane only, so that the robot cannot step sideways.
bool has_planar_legs(const Robot& robot);

struct Support {
  std::vector<int> corners;      // anticlockwise, seen from above
  std::optional<double> margin;  // of the point inside the polygon; none under three feet
};

// The polygon of those `feet` that are listed in `down`. Heights do not count.
Support support_of(std::span<const Vector3> feet, std::vector<int> down, const Vector3& point);

}  // namespace gaitsmith
