// Where the robot touches an arena's obstacles, with and without physics.
#pragma once

#include <span>
#include <vector>

#include <Eigen/Geometry>

#include "core/simulation/arena_obstacles.h"
#include "core/simulation/ground_contact.h"

namespace gaitsmith {

struct ObstacleContact {
  int object = 0;
  Contact contact;  // its normal is level
};

// Each collider of core/robot/inertia.h is a rod with round ends; the body is four, around its box.
class ObstacleFinder {
 public:
  ObstacleFinder(const Robot& robot, const Arena& arena);

  // Whether anything is within reach of a robot whose body is there.
  bool near(const Vector3& body) const;
  // `frames` are the links' in the world, the body's first. The deepest contact comes first. They
  // last until the next call.
  std::span<const ObstacleContact> find(std::span<const Eigen::Isometry3d> frames);

 private:
  struct Rod {
    int link = 0;
    Eigen::Vector3d from, to;
    double radius = 0;
  };

  void touch(const Obstacle& obstacle, const Rod& rod, const Obstacle::Point& body);

  std::vector<Obstacle> obstacles_;
  std::vector<Rod> rods_;
  double reach_ = 0;
  std::vector<ObstacleContact> contacts_;
};

}  // namespace gaitsmith
