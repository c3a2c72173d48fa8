// Draws a plot on a widget's picture, a PNG or an SVG alike.
#pragma once

#include "widgets/plots/plot_frame.h"

class QPainter;
class QPalette;

namespace gaitsmith {

// In the painter's font, which must be the one that the frame was made for.
void paint_plot(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                const QPalette& palette);

// The colour of text, mixed into the background: 1 is the text's own.
QColor ink(const QPalette& palette, double strength);

}  // namespace gaitsmith
