// The robot in the world, whose ground is z = 0.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/robot/robot.h"

namespace gaitsmith {

struct Foot {
  Vector3 position{};  // of its lowest point
  bool down = false;
};

struct BodyState {
  Placement placement;  // the yaw is not wrapped
  Vector3 centre_of_mass{};
  std::vector<Foot> feet;
  std::vector<int> support;      // the legs at the corners of the support polygon, anticlockwise
  std::optional<double> margin;  // of the centre of mass inside that; none under three feet
  bool fell = false;             // at any time since the start
};

// Turns joint angles into the motion of the body.
class Body {
 public:
  virtual ~Body() = default;

  virtual const BodyState& state() const = 0;
  virtual void advance(std::span<const float> angles, double seconds) = 0;
};

}  // namespace gaitsmith
