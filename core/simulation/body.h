// The robot in the world, whose ground is z = 0 where it starts.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/robot/robot.h"
#include "core/simulation/world.h"

namespace gaitsmith {

struct Foot {
  Vector3 position{};  // of its lowest point
  bool down = false;
  Vector3 force{};  // of the ground on it, in the world's frame; zero without physics
};

// What only physics knows.
struct Dynamics {
  Vector3 velocity{};          // of the body, in the world's frame
  Vector3 spin{};              // its rates of turn about its own axes, as a gyroscope reads them
  Vector3 acceleration{};      // in the world's frame, without gravity
  Vector3 push{};              // the outside force on it
  std::vector<float> angles;   // where the joints really are
  std::vector<float> torques;  // at the servos' shafts
  bool blew_up = false;        // the simulation lost its numbers; the robot then stays as it was
};

// The body or a leg touches an obstacle.
struct Collision {
  int object = 0;  // its id in the arena
  Vector3 point{};
};

struct BodyState {
  Placement placement;  // the yaw is not wrapped
  Vector3 centre_of_mass{};
  std::vector<Foot> feet;
  std::vector<int> support;      // the legs at the corners of the support polygon, anticlockwise
  std::optional<double> margin;  // of the centre of mass inside that; none under three feet
  bool fell = false;             // at any time since the start
  std::optional<Dynamics> dynamics;
  std::optional<Collision> collision;  // during the last advance
};

// Turns joint angles into the motion of the body.
class Body {
 public:
  virtual ~Body() = default;

  virtual const BodyState& state() const = 0;
  virtual void advance(std::span<const float> angles, double seconds) = 0;
  // A force on the body, in the world's frame, until the next call. It needs physics.
  virtual void push(const Vector3& /*force*/) {}
  // From now on, that arena's obstacles are solid. Null takes them away.
  virtual void set_arena(const ArenaPtr& /*arena*/) {}
};

}  // namespace gaitsmith
