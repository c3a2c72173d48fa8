// Where, in the plane of two inputs or parameters, a signal has more than one steady state.
#pragma once

#include "core/analysis/hysteresis.h"

namespace gaitsmith {

inline constexpr int usual_map_points = 81;

struct HysteresisMap {
  struct Cell {
    int states = 1;  // how many different ones were found
    double low = 0;  // the least and the greatest of them; an envelope counts by its middle
    double high = 0;
  };

  std::vector<double> x, y;  // each from least to greatest
  std::vector<Cell> cells;   // row by row: all of x at the first y, and so on
  Unit x_unit = Unit::none, y_unit = Unit::none, watched_unit = Unit::none;

  double coexisting() const;  // the share of the cells that have several states
};

// Comes at each cell from four sides, by sweeps there and back along its row and its column, which
// run in parallel. `sweep` gives x and the points on each axis. Throws Error as hysteresis() does.
HysteresisMap hysteresis_map(const ControllerPtr& controller, const HysteresisSweep& sweep,
                             const SweptRange& across, const std::stop_token& stop = {});

std::string map_verdict(const HysteresisSweep& sweep, const HysteresisMap& map);

}  // namespace gaitsmith
