// Arrowheads that show which way a curve is run through.
#pragma once

class QPainter;

namespace gaitsmith {

class PlotFrame;
struct PlotSeries;

// In the colour of the painter's pen.
void draw_arrows(QPainter& painter, const PlotSeries& series, const PlotFrame& frame);

}  // namespace gaitsmith
