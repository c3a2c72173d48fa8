#include "core/simulation/arena_obstacles.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {

using Point = Obstacle::Point;

Obstacle::Obstacle(const ArenaObject& object)
    : id_(object.id),
      middle_(object.pose.x, object.pose.y),
      axis_(std::cos(object.pose.heading), std::sin(object.pose.heading)),
      half_(object.is_square() ? Point(object.length / 2, object.width / 2) : Point(0, 0)),
      radius_(object.is_square() ? 0 : object.length / 2) {}

Point Obstacle::turned_in(const Point& vector) const {
  return {axis_.dot(vector), axis_.x() * vector.y() - axis_.y() * vector.x()};
}

double Obstacle::distance(const Point& point) const {
  const Point beyond = turned_in(point - middle_).cwiseAbs() - half_;
  return beyond.cwiseMax(0).norm() + std::min(beyond.maxCoeff(), 0.0) - radius_;
}

Point Obstacle::outwards(const Point& point) const {
  const Point local = turned_in(point - middle_);
  const Point beyond = local.cwiseAbs() - half_;
  const Point out = beyond.maxCoeff() > 0 ? beyond.cwiseMax(0).normalized().eval()
                                          : Point(Point::Unit(beyond.x() > beyond.y() ? 0 : 1));
  return std::copysign(out.x(), local.x()) * axis_ +
         std::copysign(out.y(), local.y()) * Point(-axis_.y(), axis_.x());
}

double Obstacle::extent(const Point& direction) const {
  return middle_.dot(direction) + turned_in(direction).cwiseAbs().dot(half_) + radius_;
}

// A line that stays outside is nearest at one of its ends, or opposite a corner. One that passes
// right through crosses an axis, or passes a corner on the inside.
double Obstacle::nearest_share(const Point& from, const Point& to) const {
  const Point start = turned_in(from - middle_);
  const Point along = turned_in(to - from);
  double best = 0;
  double least = distance(from);
  const auto consider = [&](double top, double bottom) {
    if (bottom == 0) return;
    const double share = std::clamp(top / bottom, 0.0, 1.0);
    if (const double gap = distance(from + share * (to - from)); gap < least) {
      least = gap;
      best = share;
    }
  };
  consider(1, 1);
  for (const double x : {-half_.x(), half_.x()}) {
    for (const double y : {-half_.y(), half_.y()}) {
      consider(along.dot(Point(x, y) - start), along.squaredNorm());
    }
  }
  consider(-start.x(), along.x());
  consider(-start.y(), along.y());
  return best;
}

double Obstacle::cast(const Point& from, const Point& direction, double range) const {
  double enters = 0;
  double leaves = range;
  if (radius_ > 0) {
    const double nearest = direction.dot(middle_ - from);
    const double chord = radius_ * radius_ - (middle_ - from).squaredNorm() + nearest * nearest;
    if (chord < 0) return range;
    enters = std::max(enters, nearest - std::sqrt(chord));
    leaves = std::min(leaves, nearest + std::sqrt(chord));
  } else {
    const Point start = turned_in(from - middle_);
    const Point along = turned_in(direction);
    for (const int axis : {0, 1}) {
      if (along[axis] == 0) {
        if (std::abs(start[axis]) > half_[axis]) return range;
        continue;
      }
      const double face = std::copysign(half_[axis], along[axis]);
      enters = std::max(enters, (-face - start[axis]) / along[axis]);
      leaves = std::min(leaves, (face - start[axis]) / along[axis]);
    }
  }
  return enters <= leaves ? enters : range;
}

std::vector<Obstacle> obstacles_of(const Arena& arena) {
  std::vector<Obstacle> obstacles;
  for (const ArenaObject& object : arena.objects) {
    if (object.is_solid()) obstacles.emplace_back(object);
  }
  return obstacles;
}

double cast_ray(const std::vector<Obstacle>& obstacles, const Point& from, const Point& direction,
                double range) {
  for (const Obstacle& obstacle : obstacles) range = obstacle.cast(from, direction, range);
  return range;
}

bool in_sight(const std::vector<Obstacle>& obstacles, const Point& from, const Point& to) {
  const double distance = (to - from).norm();
  return cast_ray(obstacles, from, (to - from).normalized(), distance) == distance;
}

}  // namespace gaitsmith
