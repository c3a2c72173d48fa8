// Obstacles and lamps on the ground, where the robot starts among them, and what its sensors are.
#pragma once

#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/robot/robot.h"
#include "core/simulation/world.h"

namespace gaitsmith {

// A place on the ground, and a direction anticlockwise from x.
struct GroundPose {
  double x = 0;
  double y = 0;
  double heading = 0;

  bool operator==(const GroundPose&) const = default;
};

// An obstacle is upright, and too tall to see over or to climb. A lamp hangs above the robot.
struct ArenaObject {
  enum class Kind { wall, box, cylinder, lamp };

  Kind kind = Kind::box;
  GroundPose pose;    // of its middle
  double length = 0;  // along its heading; a cylinder's diameter
  double width = 0;
  int id = 0;  // from 1

  bool is_solid() const { return kind != Kind::lamp; }
  bool is_square() const { return kind == Kind::wall || kind == Kind::box; }
  bool operator==(const ArenaObject&) const = default;
};

// Whatever throws Error leaves it as it was.
struct Arena {
  static constexpr std::size_t most_objects = 200;
  static constexpr double farthest = 50;    // m from the origin, along x or y
  static constexpr double thinnest = 0.01;  // m
  static constexpr double longest = 50;     // m

  // Empty, with sensors that suit the robot.
  explicit Arena(const Robot& robot);

  const ArenaObject* find(int id) const;
  const ArenaObject& at(int id) const;  // throws Error
  int add(ArenaObject object);          // returns the id that it gives it
  void remove(int id);
  // `values` are an object's object_parameters.
  void update(int id, const Parameters& values);

  bool operator==(const Arena&) const = default;

  std::vector<ArenaObject> objects;
  GroundPose start;
  Parameters sensors;  // see arena_sensors.h
};

// A copy to edit: of `arena`, or of an empty one if that is null.
Arena editable(const ArenaPtr& arena, const Robot& robot);

// How far the standing robot's feet reach, as a multiple of the built-in hexapod's. Sensors, new
// objects and scenes grow with it.
double arena_scale(const Robot& robot);

// "wall", "box", "cylinder" and "lamp", in the order of the kinds.
const std::vector<std::string>& object_kinds();
const std::string& name_of(ArenaObject::Kind kind);
ArenaObject::Kind object_kind(const std::string& name);  // throws Error

// One of a size that suits the robot, at the origin.
ArenaObject usual_object(ArenaObject::Kind kind, const Robot& robot);

// `x` and `y`; then `heading`, `length` and `width`, or `diameter`, as far as the kind has them.
Parameters object_parameters(const ArenaObject& object);
ArenaObject with_values(ArenaObject object, const Parameters& values);

// `x`, `y` and `heading`.
Parameters pose_parameters(const GroundPose& pose);
GroundPose pose_from(const Parameters& values);

}  // namespace gaitsmith
