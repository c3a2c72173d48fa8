#include "core/robot/stance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/robot/kinematics.h"
#include "core/runtime/leg.h"

namespace gaitsmith {
namespace {

// Twice the area of the triangle seen from above; positive if it runs anticlockwise.
double turn_of(const Vector3& a, const Vector3& b, const Vector3& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

double distance_to_edge(const Vector3& a, const Vector3& b, const Vector3& point) {
  const Eigen::Vector2d edge(b[0] - a[0], b[1] - a[1]);
  const Eigen::Vector2d offset(point[0] - a[0], point[1] - a[1]);
  const double along = edge.isZero() ? 0 : offset.dot(edge) / edge.squaredNorm();
  return (offset - std::clamp(along, 0.0, 1.0) * edge).norm();
}

}  // namespace

Stance stance_at(const Robot& robot, std::span<const float> angles) {
  const Posture posture = posture_of(robot, angles);
  Stance stance{.centre_of_mass = from_eigen(posture.centre_of_mass)};
  const auto count = static_cast<double>(robot.legs.size());
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    const Vector3& foot = stance.feet.emplace_back(from_eigen(posture.feet[leg]));
    stance.height += (robot.legs[leg].foot_radius - foot[2]) / count;
    stance.width += 2 * std::abs(foot[1]) / count;
  }
  return stance;
}

Stance standing_stance(const Robot& robot) { return stance_at(robot, robot.standing_angles()); }

std::vector<float> leg_table(const Leg& leg) {
  using Table = runtime::Leg;
  // Everything with the joints at zero, in the body's frame.
  std::vector<Eigen::Vector3d> axes;
  std::vector<Eigen::Vector3d> places;
  Eigen::Isometry3d frame = Eigen::Isometry3d::Identity();
  for (const Joint& joint : leg.joints) {
    frame = frame * transform_of(joint.origin);
    axes.emplace_back(frame.linear() * to_eigen(joint.axis));
    places.emplace_back(frame.translation());
  }
  const std::size_t count = leg.joints.size();
  const Eigen::Vector3d y = axes[count - 2];
  const Eigen::Vector3d z = count == 3 ? axes[0] : y.unitOrthogonal();
  Eigen::Matrix3d to_leg;
  to_leg << y.cross(z).transpose(), y.transpose(), z.transpose();
  const Eigen::Vector3d pivot = to_leg * (places[count - 2] - places[0]);
  const Eigen::Vector3d first = to_leg * (places[count - 1] - places[count - 2]);
  const Eigen::Vector3d second = to_leg * (frame * to_eigen(leg.foot) - places[count - 1]);
  const double first_length = std::hypot(first.x(), first.z());
  const double second_length = std::hypot(second.x(), second.z());
  constexpr double slack = 1e-4;
  if (count > 3 || y.cross(axes.back()).norm() > slack || std::abs(y.dot(z)) > slack ||
      std::min(first_length, second_length) < slack) {
    throw Error("leg " + leg.name, "Its joints fit no form that gaits can be designed for.",
                "A leg needs two links on parallel axes, behind at most one joint square to them.");
  }

  const double first_heading = std::atan2(first.z(), first.x());
  const double second_heading = std::atan2(second.z(), second.x());
  const double knee_sign = std::copysign(1.0, y.dot(axes.back()));
  const double first_standing = first_heading - leg.joints[count - 2].standing;
  const double knee = second_heading - first_heading - knee_sign * leg.joints.back().standing;
  const double radial = pivot.x() + first_length * std::cos(first_standing) +
                        second_length * std::cos(first_standing + knee);

  std::array<double, Table::size> table{};
  table[Table::joints] = static_cast<double>(count);
  std::ranges::copy(places[0], &table[Table::hip]);
  std::ranges::copy(to_leg.reshaped<Eigen::RowMajor>().eval(), &table[Table::axes]);
  table[Table::side] = pivot.y() + first.y() + second.y();
  table[Table::outward] = std::copysign(1.0, radial);
  table[Table::pivot_x] = pivot.x();
  table[Table::pivot_z] = pivot.z();
  table[Table::first_length] = first_length;
  table[Table::second_length] = second_length;
  table[Table::first_heading] = first_heading;
  table[Table::second_heading] = second_heading;
  table[Table::bend] = std::copysign(1.0, std::sin(knee));
  table[Table::knee_sign] = knee_sign;
  for (std::size_t i = 0; i < count; ++i) {
    table[Table::middle + i] = (leg.joints[i].lower + leg.joints[i].upper) / 2;
  }
  return {table.begin(), table.end()};
}

bool has_planar_legs(const Robot& robot) {
  return std::ranges::any_of(robot.legs, [](const Leg& leg) { return leg.joints.size() == 2; });
}

Support support_of(std::span<const Vector3> feet, std::vector<int> down, const Vector3& point) {
  if (down.size() < 3) return {std::move(down), std::nullopt};

  // Andrew's monotone chain: the lower half of the hull, then the upper.
  std::ranges::sort(down, {}, [&](int foot) { return feet[foot]; });
  std::vector<int> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const int foot : down) {
      while (hull.size() >= start + 2 &&
             turn_of(feet[hull[hull.size() - 2]], feet[hull.back()], feet[foot]) <= 0) {
        hull.pop_back();
      }
      hull.push_back(foot);
    }
    hull.pop_back();
    std::ranges::reverse(down);
  }

  bool inside = hull.size() >= 3;
  double nearest = std::numeric_limits<double>::max();
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Vector3& a = feet[hull[i]];
    const Vector3& b = feet[hull[(i + 1) % hull.size()]];
    inside = inside && turn_of(a, b, point) >= 0;
    nearest = std::min(nearest, distance_to_edge(a, b, point));
  }
  return {std::move(hull), inside ? nearest : -nearest};
}

}  // namespace gaitsmith
