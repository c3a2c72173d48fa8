// Where a plot's parts lie in a picture of some size.
#pragma once

#include <QFontMetricsF>
#include <QRectF>

#include "widgets/plots/heading.h"
#include "widgets/plots/scale.h"

namespace gaitsmith {

// What the user has changed by zooming, panning and turning.
struct Viewpoint {
  std::optional<Interval> x, y;
  // Of a plot with three axes.
  double azimuth = 35 * degree;
  double elevation = 22 * degree;
  double magnification = 1;
  QPointF shift;

  bool operator==(const Viewpoint&) const = default;
};

class PlotFrame {
 public:
  PlotFrame(const Plot& plot, const Viewpoint& viewpoint, QSizeF size, const QFont& font);

  // Not finite for a point that has no place.
  QPointF pixel(const PlotPoint& point) const {
    const PlotPoint scaled{x.pixel(point.x), y.pixel(point.y)};
    if (projected) return cube_pixel({scaled.x, scaled.y, z.pixel(point.z)});
    // Only on a logarithmic axis is zero infinitely far.
    return {scaled.x, point.y == 0 && std::isinf(scaled.y) ? area.bottom() - 1 : scaled.y};
  }
  // A projection's scales map each axis to -1..1; this places a point of that cube.
  QPointF cube_pixel(const PlotPoint& point) const {
    return centre_ + point.x * along_x_ + point.y * along_y_ + point.z * along_z_;
  }

  QRectF whole;
  Heading heading;
  QRectF area;  // the data
  bool projected = false;
  Scale x, y, z;
  std::vector<Tick> x_ticks, y_ticks, z_ticks;

 private:
  void lay_flat(const Plot& plot, const Viewpoint& viewpoint, const QFontMetricsF& font);
  void project(const Plot& plot, const Viewpoint& viewpoint, const QFontMetricsF& font);

  QPointF centre_, along_x_, along_y_, along_z_;
};

inline bool is_finite(QPointF point) { return std::isfinite(point.x() + point.y()); }

}  // namespace gaitsmith
