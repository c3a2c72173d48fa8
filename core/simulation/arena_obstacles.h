// The obstacles of an arena, seen from above: distances to them, and rays.
#pragma once

#include <vector>

#include <Eigen/Core>

#include "core/simulation/arena.h"

namespace gaitsmith {

class Obstacle {
 public:
  using Point = Eigen::Vector2d;

  explicit Obstacle(const ArenaObject& object);

  int id() const { return id_; }
  // From its outline; negative inside.
  double distance(const Point& point) const;
  // The direction in which that distance grows fastest.
  Point outwards(const Point& point) const;
  // The greatest product of one of its points with a unit direction.
  double extent(const Point& direction) const;
  // The share of the way from `from` to `to` at which the line is nearest to it, or deep inside.
  double nearest_share(const Point& from, const Point& to) const;
  // How far a ray goes along a unit direction before it meets it; at most `range`.
  double cast(const Point& from, const Point& direction, double range) const;

 private:
  Point turned_in(const Point& vector) const;

  int id_;
  Point middle_, axis_;
  Point half_;     // of a rectangle's sides; zero for a circle
  double radius_;  // zero for a rectangle
};

std::vector<Obstacle> obstacles_of(const Arena& arena);

// As Obstacle::cast, to the first of them.
double cast_ray(const std::vector<Obstacle>& obstacles, const Obstacle::Point& from,
                const Obstacle::Point& direction, double range);

bool in_sight(const std::vector<Obstacle>& obstacles, const Obstacle::Point& from,
              const Obstacle::Point& to);

}  // namespace gaitsmith
