// The grid, ticks and captions that lie under a plot's data.
#pragma once

#include "widgets/plots/plot_painter.h"

namespace gaitsmith {

void paint_axes(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                const QPalette& palette);

}  // namespace gaitsmith
