#include "core/simulation/fall.h"

#include <algorithm>
#include <cmath>

#include "core/robot/kinematics.h"
#include "core/simulation/terrain.h"

namespace gaitsmith {

double tilt_on(const Terrain& terrain, const Placement& body, double body_length) {
  const double grade = ground_grade(terrain, body.position[0], body_length / 2);
  if (grade == 0) return std::max(std::abs(body.rotation[0]), std::abs(body.rotation[1]));
  const Eigen::Vector3d up =
      transform_of(body).linear().transpose() * Eigen::Vector3d(-grade, 0, 1);
  return std::max(std::abs(std::atan2(up.y(), up.z())),
                  std::abs(std::atan2(up.x(), up.tail<2>().norm())));
}

}  // namespace gaitsmith
