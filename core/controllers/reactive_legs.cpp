#include "core/controllers/reactive_legs.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/robot/kinematics.h"

namespace gaitsmith {
namespace {

using Eigen::Vector3d;

constexpr double least_lever = 0.1;  // of the leg's length

[[noreturn]] void refuse(const Leg& leg, const char* role) {
  throw Error("leg " + leg.name, std::format("It has no {}.", role),
              "Reactive control needs legs like an insect's, with three roles: swing, lift and "
              "reach. Use the hexapod, or another kind of controller.");
}

ReactiveLeg roles_of(const Robot& robot, const Posture& standing, int index) {
  const Leg& leg = robot.legs[index];
  const int first = robot.first_joint(index);
  const int end = first + static_cast<int>(leg.joints.size());
  const auto axis = [&](int joint) -> Vector3d {
    return standing.links[joint].linear() * to_eigen(leg.joints[joint - first].axis);
  };
  const auto arm = [&](int joint) -> Vector3d {
    return standing.feet[index] - standing.links[joint].translation();
  };
  const auto motion = [&](int joint) -> Vector3d { return axis(joint).cross(arm(joint)); };
  const auto upright = [&](int joint) { return std::abs(axis(joint).z()) > 0.7; };
  const double lever = least_lever * leg.length();

  int swing = first;
  while (swing < end && (!upright(swing) || motion(swing).norm() <= lever)) ++swing;
  if (swing == end) refuse(leg, "swing joint, which turns the leg about an upright axis");
  const Vector3d outward = Vector3d(arm(swing).x(), arm(swing).y(), 0).normalized();

  // The innermost joint that moves the foot well in that direction.
  const auto find = [&](int from, const Vector3d& direction, const char* role) {
    for (int joint = from; joint < end; ++joint) {
      const double along = motion(joint).dot(direction);
      if (!upright(joint) && std::abs(along) > lever) return JointRole{joint, along > 0 ? 1. : -1.};
    }
    refuse(leg, role);
  };
  const JointRole lift = find(first, Vector3d::UnitZ(), "lift joint, which raises the foot");
  const JointRole reach =
      find(lift.joint + 1, outward, "reach joint, which moves the foot outward");

  const double side = leg.is_left() ? 1 : -1;
  return {.roles = {{{swing, axis(swing).z() > 0 ? -side : side}, lift, reach}},
          .left = leg.is_left(),
          .heading = std::atan2(outward.x(), side * outward.y())};
}

}  // namespace

std::vector<ReactiveLeg> reactive_legs(const Robot& robot) {
  const Posture standing = posture_of(robot, robot.standing_angles());
  std::vector<ReactiveLeg> legs;
  legs.reserve(robot.legs.size());
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    legs.push_back(roles_of(robot, standing, leg));
  }
  const auto rows = std::ranges::count(legs, true, &ReactiveLeg::left);
  if (rows < 2 || 2 * rows != std::ssize(legs)) {
    throw Error(robot.name,
                std::format("It has {} legs on the left and {} on the right.", rows,
                            std::ssize(legs) - rows),
                "Reactive control needs as many on each side, and at least two.");
  }
  for (int index = 0; ReactiveLeg& leg : legs) {
    const int row = robot.row_of(index++);
    leg.front = row == 0;
    leg.first_group = (row % 2 == 0) != leg.left;
    leg.place = 1 - 2.0 * row / static_cast<double>(rows - 1);
  }
  return legs;
}

}  // namespace gaitsmith
