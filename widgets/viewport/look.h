// What the 3D view shows, and in which colours.
#pragma once

#include <QColor>

#include "core/robot/gravity.h"
#include "core/robot/robot.h"
#include "core/simulation/world.h"

namespace gaitsmith {

// In newtons. Forces are drawn to this scale.
inline double weight_of(const Robot& robot) { return gravity * robot.mass(); }

struct Layers {
  bool shadow = true;
  bool grid = true;
  bool traces = true;
  bool support = true;
  bool centre_of_mass = true;
  bool forces = true;
  bool rays = true;
};

struct Look {
  Layers layers;
  Terrain terrain;
  ArenaPtr arena;
  QColor floor, ink;
  float shadow_depth = 0;  // from 0 to 1
  double grid_step = 1;    // m
  float pixel = 1;         // device pixels in one of the widget's
  int highlighted_leg = -1;
};

}  // namespace gaitsmith
