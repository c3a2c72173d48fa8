// Where the robot touches the ground. MuJoCo's own height field has edges and needs an iterative
// search for each contact; this is exact, endless and faster.
#pragma once

#include <span>
#include <vector>

#include <Eigen/Geometry>

#include "core/robot/robot.h"
#include "core/simulation/terrain.h"

namespace gaitsmith {

struct Contact {
  int link = 0;   // 0 is the body, and then come the joints' links
  int foot = -1;  // the leg, if it is a foot that touches
  Eigen::Vector3d point;
  Eigen::Vector3d normal;  // out of the ground
  double depth = 0;
  Eigen::Vector3d force = Eigen::Vector3d::Zero();  // on the link, once a step has found it
};

// Each collider of core/robot/inertia.h is a set of balls: along a cylinder, or a box's edges.
class ContactFinder {
 public:
  explicit ContactFinder(const Robot& robot);

  // `frames` are the links' in the world. The feet's contacts come first. They last until the next
  // call.
  std::span<Contact> find(const Terrain& terrain, std::span<const Eigen::Isometry3d> frames);

 private:
  struct Ball {
    Eigen::Vector3d centre;
    double radius = 0;
  };
  struct Part {
    int link = 0;
    int foot = -1;
    std::vector<Ball> balls;
    Eigen::AlignedBox3d bounds;
  };

  void add_part(int link, int foot, const Solid& solid);
  void touch(const Terrain& terrain, const Part& part, const Ball& ball);

  std::vector<Part> parts_;
  GroundGrid grid_;
  std::vector<Contact> candidates_, contacts_;
};

}  // namespace gaitsmith
