// A plot as a picture or a file.
#pragma once

#include <QImage>

#include "widgets/plots/plot_frame.h"

class QPalette;

namespace gaitsmith {

// With two pixels to each of the frame's, so that it prints well.
QImage plot_image(const Plot& plot, const PlotFrame& frame, const QFont& font,
                  const QPalette& palette);

// As PNG, SVG or CSV, by the path's ending. Throws Error.
void save_plot(const QString& path, const Plot& plot, const PlotFrame& frame, const QFont& font,
               const QPalette& palette);

}  // namespace gaitsmith
