#include "core/simulation/ground_contact.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/robot/inertia.h"
#include "core/robot/kinematics.h"

namespace gaitsmith {
namespace {

using Eigen::Vector3d;
using Triangle = std::array<Vector3d, 3>;  // anticlockwise from above

constexpr double ball_spacing = 0.025;  // m

int gaps_along(double length) { return std::clamp(static_cast<int>(length / ball_spacing), 2, 12); }

// Of the ground between two values of x.
double highest_ground(const Terrain& terrain, double from, double to) {
  if (terrain.kind == Terrain::Kind::bumps) return terrain.height;
  return std::max(ground_height(terrain, from, 0), ground_height(terrain, to, 0));
}

bool is_over(const Triangle& triangle, const Vector3d& point, const Vector3d& up) {
  for (int i = 0; i < 3; ++i) {
    if ((triangle[(i + 1) % 3] - triangle[i]).cross(point - triangle[i]).dot(up) < 0) return false;
  }
  return true;
}

Vector3d nearest_on_edges(const Triangle& triangle, const Vector3d& point) {
  Vector3d nearest = triangle[0];
  for (int i = 0; i < 3; ++i) {
    const Vector3d edge = triangle[(i + 1) % 3] - triangle[i];
    const double along = edge.dot(point - triangle[i]) / edge.squaredNorm();
    const Vector3d on = triangle[i] + std::clamp(along, 0.0, 1.0) * edge;
    if ((on - point).squaredNorm() < (nearest - point).squaredNorm()) nearest = on;
  }
  return nearest;
}

// Adds the triangle's nearest point, if the ball reaches it or its centre is buried beneath it.
void touch_triangle(const Triangle& triangle, const Vector3d& centre, double radius,
                    std::vector<Contact>& found) {
  const Vector3d normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).normalized();
  const double above = normal.dot(centre - triangle[0]);
  if (above >= radius) return;
  const bool buried = above <= 1e-9;
  if (is_over(triangle, centre, buried ? Vector3d::UnitZ() : normal)) {
    found.push_back({.point = centre - above * normal, .normal = normal, .depth = radius - above});
  } else if (!buried) {
    const Vector3d point = nearest_on_edges(triangle, centre);
    const double distance = (centre - point).norm();
    if (distance >= radius) return;
    found.push_back(
        {.point = point, .normal = (centre - point) / distance, .depth = radius - distance});
  }
}

}  // namespace

ContactFinder::ContactFinder(const Robot& robot) {
  int link = 0;
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    for (int joint = 0; joint < std::ssize(robot.legs[leg].joints); ++joint) {
      ++link;
      for (const Solid& solid : link_colliders(robot.legs[leg], joint)) {
        add_part(link, solid.form == Solid::Form::sphere ? leg : -1, solid);
      }
    }
  }
  add_part(0, -1, body_collider(robot));
  std::ranges::stable_sort(parts_, {}, [](const Part& part) {
    return part.foot >= 0 ? 0 : part.link == 0 ? 1 : 2;
  });
}

void ContactFinder::add_part(int link, int foot, const Solid& solid) {
  Part& part = parts_.emplace_back(link, foot);
  const Eigen::Isometry3d frame = transform_of(solid.placement);
  const auto add = [&](const Vector3d& place, double radius) {
    const Vector3d centre = part.balls.emplace_back(frame * place, radius).centre;
    part.bounds.extend(centre + Vector3d::Constant(radius));
    part.bounds.extend(centre - Vector3d::Constant(radius));
  };
  // Those between the ends are smaller, so that level ground meets the ends alone.
  const auto add_between = [&](const Vector3d& from, const Vector3d& to, double radius) {
    const int gaps = gaps_along((to - from).norm());
    for (int i = 1; i < gaps; ++i) add(from + (to - from) * i / gaps, 0.8 * radius);
  };
  const Vector3d half = to_eigen(solid.size) / 2;
  if (solid.form == Solid::Form::sphere) {
    add(Vector3d::Zero(), half.x());
  } else if (solid.form == Solid::Form::box) {
    const double radius = half.minCoeff() / 4;
    const Eigen::AlignedBox3d inner(radius - half.array(), half.array() - radius);
    const auto corner = [&](int bits) {
      return inner.corner(static_cast<Eigen::AlignedBox3d::CornerType>(bits));
    };
    for (int bits = 0; bits < 8; ++bits) {
      add(corner(bits), radius);
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) add_between(corner(bits), corner(bits | axis), radius);
      }
    }
  } else {
    // The link before has a ball at the joint, and the foot hides the end of the last one.
    const Vector3d end(0, 0, half.z());
    add(end, half.x());
    add_between(-end, end, half.x());
  }
}

std::span<Contact> ContactFinder::find(const Terrain& terrain,
                                       std::span<const Eigen::Isometry3d> frames) {
  contacts_.clear();
  for (const Part& part : parts_) {
    const Eigen::Isometry3d& frame = frames[part.link];
    const Vector3d middle = frame * part.bounds.center();
    const Vector3d reach = frame.linear().cwiseAbs() * part.bounds.sizes() / 2;
    const double top = highest_ground(terrain, middle.x() - reach.x(), middle.x() + reach.x());
    if (middle.z() - reach.z() >= top) continue;
    for (const Ball& ball : part.balls) {
      const Vector3d centre = frame * ball.centre;
      if (centre.z() - ball.radius < top) touch(terrain, part, {centre, ball.radius});
    }
  }
  return contacts_;
}

void ContactFinder::touch(const Terrain& terrain, const Part& part, const Ball& ball) {
  const Vector3d& centre = ball.centre;
  if (terrain.kind == Terrain::Kind::flat) {
    contacts_.emplace_back(part.link, part.foot, Vector3d(centre.x(), centre.y(), 0),
                           Vector3d::UnitZ(), ball.radius - centre.z());
    return;
  }
  cover_ground(terrain, centre.x(), centre.y(), ball.radius, grid_);
  const auto node = [&](std::size_t column, std::size_t row) {
    return Vector3d(grid_.xs[column], grid_.ys[row], grid_.height(column, row));
  };
  candidates_.clear();
  for (std::size_t row = 0; row + 1 < grid_.ys.size(); ++row) {
    for (std::size_t column = 0; column + 1 < grid_.xs.size(); ++column) {
      const Vector3d first = node(column, row);
      const Vector3d last = node(column + 1, row + 1);
      touch_triangle({first, node(column + 1, row), last}, centre, ball.radius, candidates_);
      touch_triangle({first, last, node(column, row + 1)}, centre, ball.radius, candidates_);
    }
  }

  // A ball in a hollow touches each side of it. But a point that does not rise above the plane of
  // a deeper contact is only that same patch of ground again.
  std::ranges::sort(candidates_, std::greater(), &Contact::depth);
  const std::size_t before = contacts_.size();
  for (Contact& candidate : candidates_) {
    const auto hides = [&](const Contact& deeper) {
      return deeper.normal.dot(candidate.point - deeper.point) < 1e-6;
    };
    if (std::ranges::any_of(std::span(contacts_).subspan(before), hides)) continue;
    candidate.link = part.link;
    candidate.foot = part.foot;
    contacts_.push_back(candidate);
  }
}

}  // namespace gaitsmith
