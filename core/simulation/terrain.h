// The shape of the ground. It has no edge, and is level around the origin.
#pragma once

#include <vector>

#include "core/base/parameters.h"
#include "core/simulation/world.h"

namespace gaitsmith {

inline constexpr double level_reach = 0.25;   // m from the origin to the slope, steps or bumps
inline constexpr double bump_spacing = 0.05;  // m
inline constexpr double tread_depth = 0.3;    // m from one step to the next

double ground_height(const Terrain& terrain, double x, double y);

// The rise of the ground for each metre along x, with bumps and the edges of steps smoothed away,
// under something that reaches that far before and behind x.
double ground_grade(const Terrain& terrain, double x, double reach);

// A part of the ground, exactly: each cell is two triangles that share the diagonal from its
// corner (column, row) to (column + 1, row + 1). The lines are not evenly spaced.
struct GroundGrid {
  std::vector<double> xs, ys;   // rising
  std::vector<double> heights;  // row by row

  double height(std::size_t column, std::size_t row) const {
    return heights[row * xs.size() + column];
  }
};

// Makes `grid` cover at least `reach` to each side of (x, y). Its memory is reused.
void cover_ground(const Terrain& terrain, double x, double y, double reach, GroundGrid& grid);

// `terrain` (the kind), `height`, `slope` and `seed`, with that terrain's values.
Parameters terrain_parameters(const Terrain& terrain = {});
Terrain terrain_from(const Parameters& parameters);

}  // namespace gaitsmith
