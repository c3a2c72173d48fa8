// Forward kinematics.
#pragma once

#include <span>
#include <vector>

#include <Eigen/Geometry>

#include "core/robot/robot.h"

namespace gaitsmith {

inline Eigen::Vector3d to_eigen(const Vector3& v) { return {v[0], v[1], v[2]}; }
inline Vector3 from_eigen(const Eigen::Vector3d& v) { return {v.x(), v.y(), v.z()}; }

Eigen::Isometry3d transform_of(const Placement& placement);

// All in the body's frame.
struct Posture {
  std::vector<Eigen::Isometry3d> links;  // one for each joint
  std::vector<Eigen::Vector3d> feet;     // the centre of each foot's ball
  Eigen::Vector3d centre_of_mass;
};

Posture posture_of(const Robot& robot, std::span<const float> angles);

}  // namespace gaitsmith
