// What a plot shows, as plain values. All numbers are in stored units; an axis converts them.
#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <vector>

#include "core/base/table.h"

namespace gaitsmith {

struct Interval {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  bool contains(double value) const { return value >= from && value <= to; }
  bool operator==(const Interval&) const = default;
};

struct PlotAxis {
  QString label;  // "Time"; the unit is added
  Unit unit = Unit::none;
  bool logarithmic = false;       // zero lies on the bottom edge, and less is left out
  bool whole = false;             // ticks at whole numbers only
  std::optional<Interval> range;  // none fits the data

  QString caption() const;  // "Time (s)"
};

struct PlotPoint {
  double x = 0;
  double y = 0;
  double z = 0;
};

struct PlotSeries {
  enum class Style { solid, dashed, thin, points, band };

  QString name;   // those of one name share an entry in the legend
  QColor colour;  // see theme/colours.h; without one, the colour of text
  Style style = Style::solid;
  std::vector<double> x, y;   // a NaN leaves a gap
  std::vector<double> upper;  // of a band, whose lower edge is y
  std::vector<double> z;      // if the plot has that axis
  bool in_legend = true;
  std::vector<std::size_t> arrows;  // points of a line from which an arrowhead leads to the next

  std::size_t size() const { return std::min(x.size(), y.size()); }
  PlotPoint at(std::size_t i) const { return {x[i], y[i], i < z.size() ? z[i] : 0}; }
};

// Boxes stand at x = 0, 1, 2, ..., with their names for ticks.
struct PlotBox {
  QString name;
  QColor colour;
  double least = 0;  // the end of the whisker
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
  double most = 0;
  std::vector<double> outliers;
};

// A named line across the plot, such as a threshold or an event.
struct PlotGuide {
  QString name;
  Qt::Orientation orientation = Qt::Horizontal;
  double value = 0;
};

struct Plot {
  QString title;
  PlotAxis x, y;
  std::optional<PlotAxis> z;       // makes it a projection that the user can turn
  std::vector<PlotSeries> series;  // later ones lie on top
  std::vector<PlotBox> boxes;
  std::vector<PlotGuide> guides;
  bool equal_scales = false;  // a unit is as long along x as along y
  QString hint;               // shown while there is nothing to draw

  bool empty() const;
};

// The plot's numbers in shown units, which the headings name. Series with the same x share a
// column. Each box is a column of its five values from the least to the most, then its outliers.
Table plot_table(const Plot& plot);

}  // namespace gaitsmith
