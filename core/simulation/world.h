// Where a run takes place.
#pragma once

#include <cstdint>
#include <memory>

namespace gaitsmith {

// The robot starts on level ground at the origin. terrain.h gives the shape.
struct Terrain {
  enum class Kind { flat, slope, bumps, steps };

  Kind kind = Kind::flat;
  double height = 0.015;   // of the highest bump, or of one step
  double slope = 0.1745;   // rad; uphill along x if positive
  std::uint32_t seed = 1;  // of the bumps

  bool operator==(const Terrain&) const = default;
};

// Obstacles, lamps and the robot's start; see arena.h. It never changes: an edit makes a new one.
struct Arena;
using ArenaPtr = std::shared_ptr<const Arena>;

struct World {
  bool physics = false;  // without it the body follows its feet, on flat ground
  Terrain terrain;
  ArenaPtr arena;  // null for open ground

  bool operator==(const World&) const = default;
};

}  // namespace gaitsmith
