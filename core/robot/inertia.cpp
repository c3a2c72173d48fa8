#include "core/robot/inertia.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/unit.h"
#include "core/robot/kinematics.h"

namespace gaitsmith {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;
using Form = Solid::Form;

constexpr double least_size = 0.001;  // m; nothing is a point or a sheet

struct Bulk {
  double volume = 0;
  Vector3d spread;  // the mean of x², y² and z² through it
  Vector3d extent;
};

Bulk bulk_of(const Solid& solid) {
  const Vector3d size = to_eigen(solid.size).cwiseMax(least_size);
  const double width = size.x();
  const double r = width / 2;
  const double length = size.z();
  const double tube = pi * r * r * length;
  const double ball = 4 * pi * r * r * r / 3;
  const Vector3d tube_spread(r * r / 4, r * r / 4, length * length / 12);
  const Vector3d ball_spread = Vector3d::Constant(r * r / 5);
  switch (solid.form) {
    case Form::box:
      return {size.prod(), size.cwiseAbs2() / 12, size};
    case Form::cylinder:
      return {tube, tube_spread, {width, width, length}};
    case Form::sphere:
      return {ball, ball_spread, Vector3d::Constant(width)};
    case Form::capsule: {
      // Each end is half a ball, whose centroid lies 3r/8 beyond the tube.
      const Vector3d ends = ball_spread + Vector3d(0, 0, length * (length / 4 + 3 * r / 8));
      return {tube + ball,
              (tube * tube_spread + ball * ends) / (tube + ball),
              {width, width, length + width}};
    }
  }
  std::unreachable();
}

Solid rod_to(const Vector3& end, double radius) {
  const Vector3d line = to_eigen(end);
  return {Form::cylinder,
          {2 * radius, 2 * radius, std::max(line.norm(), least_size)},
          {from_eigen(line / 2),
           {0, std::atan2(line.head<2>().norm(), line.z()), std::atan2(line.y(), line.x())}}};
}

}  // namespace

Eigen::Matrix3d inertia_of(const Link& link) {
  // A link that is not drawn counts as a ball that reaches from its joint to its centre of mass.
  const std::vector<Solid> ball{{Form::sphere, {2 * to_eigen(link.centre_of_mass).norm(), 0, 0}}};
  double volume = 0;
  Vector3d middle = Vector3d::Zero();
  Matrix3d spread = Matrix3d::Zero();
  for (const Solid& solid : link.solids.empty() ? ball : link.solids) {
    const Bulk bulk = bulk_of(solid);
    const Matrix3d turn = transform_of(solid.placement).linear();
    const Vector3d place = to_eigen(solid.placement.position);
    volume += bulk.volume;
    middle += bulk.volume * place;
    spread += bulk.volume *
              (turn * bulk.spread.asDiagonal() * turn.transpose() + place * place.transpose());
  }
  middle /= volume;
  spread = spread / volume - middle * middle.transpose();
  return link.mass * (spread.trace() * Matrix3d::Identity() - spread);
}

Solid body_collider(const Robot& robot) {
  Eigen::AlignedBox3d box;
  for (const Solid& solid : robot.body.solids) {
    const Vector3d half = bulk_of(solid).extent / 2;
    box.extend(Eigen::AlignedBox3d(-half, half).transformed(transform_of(solid.placement)));
  }
  if (box.isEmpty()) {
    for (const Leg& leg : robot.legs) box.extend(to_eigen(leg.hip()));
  }
  return {Form::box, from_eigen(box.sizes().cwiseMax(least_size)), {from_eigen(box.center())}};
}

std::vector<Solid> link_colliders(const Leg& leg, int joint) {
  const double radius = std::max(leg.foot_radius, least_size);
  if (joint + 1 < std::ssize(leg.joints)) {
    return {rod_to(leg.joints[joint + 1].origin.position, radius)};
  }
  return {rod_to(leg.foot, radius / 2),
          {Form::sphere, {2 * radius, 2 * radius, 2 * radius}, {leg.foot}, Solid::Finish::rubber}};
}

}  // namespace gaitsmith
