// A plot's title and legend, in as many lines as they need.
#pragma once

#include <QFontMetricsF>
#include <QRectF>

#include "widgets/plots/plot.h"

namespace gaitsmith {

struct Heading {
  static constexpr double swatch_width = 12;
  static constexpr double swatch_room = swatch_width + 4;

  struct Entry {
    int series = -1;  // -1 for the count of those that found no room, which has no swatch
    QString text;
    QPointF place;  // the middle of its left end
  };

  // It takes at most a quarter of the height.
  Heading(const Plot& plot, QSizeF size, const QFont& font);

  Entry title;
  std::vector<Entry> legend;
  double bottom = 0;
};

QFont title_font(QFont font);

}  // namespace gaitsmith
