#include "core/simulation/arena_contact.h"

#include <algorithm>

#include "core/robot/inertia.h"
#include "core/robot/kinematics.h"

namespace gaitsmith {

using Eigen::Vector3d;
using Point = Obstacle::Point;

ObstacleFinder::ObstacleFinder(const Robot& robot, const Arena& arena)
    : obstacles_(obstacles_of(arena)) {
  const Solid box = body_collider(robot);
  const double rounding = std::min(box.size[0], box.size[1]) / 8;
  const auto corner = [&](int number) -> Vector3d {
    const double x = box.size[0] / 2 - rounding;
    const double y = box.size[1] / 2 - rounding;
    return to_eigen(box.placement.position) +
           Vector3d(number % 4 < 2 ? x : -x, (number + 1) % 4 < 2 ? y : -y, 0);
  };
  for (int side = 0; side < 4; ++side) {
    rods_.emplace_back(0, corner(side), corner(side + 1), rounding);
    reach_ = std::max(reach_, corner(side).norm() + rounding);
  }

  int link = 0;
  for (const Leg& leg : robot.legs) {
    for (int joint = 0; joint < std::ssize(leg.joints); ++joint) {
      ++link;
      for (const Solid& solid : link_colliders(leg, joint)) {
        const Eigen::Isometry3d frame = transform_of(solid.placement);
        const Vector3d end(0, 0, solid.form == Solid::Form::sphere ? 0 : solid.size[2] / 2);
        const Rod& rod = rods_.emplace_back(link, frame * -end, frame * end, solid.size[0] / 2);
        reach_ = std::max(reach_, to_eigen(leg.hip()).norm() + leg.length() + rod.radius);
      }
    }
  }
}

bool ObstacleFinder::near(const Vector3& body) const {
  return std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
    return obstacle.distance({body[0], body[1]}) < reach_;
  });
}

std::span<const ObstacleContact> ObstacleFinder::find(std::span<const Eigen::Isometry3d> frames) {
  contacts_.clear();
  const Point body = frames.front().translation().head<2>();
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.distance(body) >= reach_) continue;
    for (const Rod& rod : rods_) {
      const Eigen::Isometry3d& frame = frames[rod.link];
      touch(obstacle, {rod.link, frame * rod.from, frame * rod.to, rod.radius}, body);
    }
  }
  std::ranges::stable_sort(contacts_, std::greater(),
                           [](const ObstacleContact& one) { return one.contact.depth; });
  return contacts_;
}

void ObstacleFinder::touch(const Obstacle& obstacle, const Rod& rod, const Point& body) {
  const Point from = rod.from.head<2>();
  const Point to = rod.to.head<2>();
  if (obstacle.distance(from) >= (to - from).norm() + rod.radius) return;
  Vector3d centre = rod.from + obstacle.nearest_share(from, to) * (rod.to - rod.from);
  const Point place = centre.head<2>();
  double gap = obstacle.distance(place);
  if (gap >= rod.radius) return;

  // An obstacle that was put down on the robot would hold its legs from both sides. So whatever is
  // buried, or behind it, leaves by the side that the body is on.
  Point normal = obstacle.outwards(place);
  if (const Point way_out = obstacle.outwards(body); gap <= 0 || normal.dot(way_out) < -0.5) {
    normal = way_out;
    gap = normal.dot(place) - obstacle.extent(normal);
  }
  centre.head<2>() -= rod.radius * normal;
  contacts_.emplace_back(obstacle.id(), Contact{.link = rod.link,
                                                .point = centre,
                                                .normal = {normal.x(), normal.y(), 0},
                                                .depth = rod.radius - gap});
}

}  // namespace gaitsmith
