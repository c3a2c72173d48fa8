#include "core/robot/kinematics.h"

namespace gaitsmith {

Eigen::Isometry3d transform_of(const Placement& placement) {
  Eigen::Isometry3d transform(Eigen::Translation3d(to_eigen(placement.position)));
  for (int axis = 2; axis >= 0; --axis) {
    const double angle = placement.rotation[axis];
    if (angle != 0) transform.rotate(Eigen::AngleAxisd(angle, Eigen::Vector3d::Unit(axis)));
  }
  return transform;
}

Posture posture_of(const Robot& robot, std::span<const float> angles) {
  Posture posture;
  posture.links.reserve(angles.size());
  posture.feet.reserve(robot.legs.size());
  double mass = robot.body.mass;
  Eigen::Vector3d moment = mass * to_eigen(robot.body.centre_of_mass);
  for (const Leg& leg : robot.legs) {
    Eigen::Isometry3d frame = Eigen::Isometry3d::Identity();
    for (const Joint& joint : leg.joints) {
      frame = frame * transform_of(joint.origin) *
              Eigen::AngleAxisd(angles[posture.links.size()], to_eigen(joint.axis));
      posture.links.push_back(frame);
      mass += joint.link.mass;
      moment += joint.link.mass * (frame * to_eigen(joint.link.centre_of_mass));
    }
    posture.feet.emplace_back(frame * to_eigen(leg.foot));
  }
  posture.centre_of_mass = moment / mass;
  return posture;
}

}  // namespace gaitsmith
