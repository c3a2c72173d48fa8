// A hysteresis sweep and its map as plots.
#pragma once

#include "core/analysis/hysteresis_map.h"
#include "widgets/plots/plot.h"

namespace gaitsmith {

QColor direction_colour(bool rising);

// Both ways through, with arrows, and a line at each switching point. Each way of a signal that
// oscillates is its envelope.
Plot hysteresis_plot(const HysteresisSweep& sweep, const Hysteresis& result);

Plot map_plot(const HysteresisSweep& sweep, const SweptRange& across, const HysteresisMap& map);

}  // namespace gaitsmith
