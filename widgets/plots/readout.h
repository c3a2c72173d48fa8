// The value under the mouse.
#pragma once

#include "widgets/plots/plot_frame.h"

namespace gaitsmith {

struct PlotReadout {
  QPointF pixel;
  QString text;
};

// Of the box or the point next to `pixel`, or else of that place itself. None outside the data's
// area.
std::optional<PlotReadout> readout_at(const Plot& plot, const PlotFrame& frame, QPointF pixel);

}  // namespace gaitsmith
