// Ready-made arenas. Their lengths are the built-in hexapod's, and grow with the robot's size.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/simulation/arena.h"

namespace gaitsmith {

struct ArenaScene {
  std::string name;   // of its file in models/arenas/
  std::string label;  // "Corner trap"
};

// The three of the paper's Fig. 7, and a corner trap.
const std::vector<ArenaScene>& arena_scenes();
Arena scene_arena(const std::string& name, const Robot& robot);  // throws Error

// A room of 5 by 5 m with 3 to 5 boxes or cylinders, 0.2 to 0.5 m wide and at least 0.8 m apart.
// The lamp is 2 to 4 m from the start and in sight of it, and both are 0.8 m clear of everything.
Arena random_arena(const Robot& robot, std::uint32_t seed);

// Two walls that meet at the origin at 60° to 120°. The robot starts between them, 1.5 m away and
// within 15° of facing it.
Arena corner_arena(const Robot& robot, std::uint32_t seed);

// The scene with the sensors of `own`, if that is not null. Their noise stays the scene's.
Arena with_sensors_of(const Arena* own, Arena scene);

}  // namespace gaitsmith
