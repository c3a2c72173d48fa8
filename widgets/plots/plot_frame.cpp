#include "widgets/plots/plot_frame.h"

#include <algorithm>
#include <limits>
#include <span>

namespace gaitsmith {
namespace {

// The least and the greatest of the values that an axis can show.
class Extent {
 public:
  explicit Extent(const PlotAxis& axis) : axis_(axis) {}

  void add(std::span<const double> values) {
    if (axis_.range) return;
    const double lowest = axis_.logarithmic ? 1e-90 : -1e90;
    for (const double value : values) {
      if (std::isnan(value) || value <= lowest || value >= 1e90) continue;
      found_.from = std::min(found_.from, value);
      found_.to = std::max(found_.to, value);
    }
  }

  Interval range(bool roomy) const {
    const Interval range = axis_.range.value_or(found_);
    if (!(range.length() >= 0)) return axis_.logarithmic ? Interval{1, 10} : Interval{0, 1};
    return (roomy && !axis_.range) || range.length() == 0 ? roomy_range(axis_, range) : range;
  }

 private:
  const PlotAxis& axis_;
  Interval found_{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
};

Interval fitted_x(const Plot& plot) {
  if (!plot.boxes.empty()) return {-0.6, static_cast<double>(plot.boxes.size()) - 0.4};
  Extent extent(plot.x);
  // Curves that run from left to right fill the width.
  bool roomy = plot.equal_scales || plot.z;
  for (const PlotSeries& series : plot.series) {
    extent.add(series.x);
    roomy = roomy || series.style == PlotSeries::Style::points || !std::ranges::is_sorted(series.x);
  }
  return extent.range(roomy);
}

Interval fitted_y(const Plot& plot) {
  Extent extent(plot.y);
  for (const PlotSeries& series : plot.series) {
    extent.add(series.y);
    extent.add(series.upper);
  }
  for (const PlotBox& box : plot.boxes) {
    extent.add({{box.least, box.median, box.most}});
    extent.add(box.outliers);
  }
  for (const PlotGuide& guide : plot.guides) {
    if (guide.orientation == Qt::Horizontal) extent.add({&guide.value, 1});
  }
  return extent.range(true);
}

Interval fitted_z(const Plot& plot) {
  Extent extent(*plot.z);
  for (const PlotSeries& series : plot.series) extent.add(series.z);
  return extent.range(true);
}

Interval with_length(Interval range, double length) {
  const double middle = (range.from + range.to) / 2;
  return {middle - length / 2, middle + length / 2};
}

double widest(const std::vector<Tick>& ticks, const QFontMetricsF& font) {
  double width = 0;
  for (const Tick& tick : ticks) width = std::max(width, font.horizontalAdvance(tick.text));
  return width;
}

}  // namespace

PlotFrame::PlotFrame(const Plot& plot, const Viewpoint& viewpoint, QSizeF size, const QFont& font)
    : whole({0, 0}, size), heading(plot, size, font), projected(plot.z.has_value()) {
  if (projected) {
    project(plot, viewpoint, QFontMetricsF(font));
  } else {
    lay_flat(plot, viewpoint, QFontMetricsF(font));
  }
}

void PlotFrame::lay_flat(const Plot& plot, const Viewpoint& viewpoint, const QFontMetricsF& font) {
  const double line = std::ceil(font.height());
  const double top = heading.bottom;
  const double height = std::max(whole.height() - top - 2 * line - 5, 10.);
  Interval x_range = viewpoint.x ? *viewpoint.x : fitted_x(plot);
  Interval y_range = viewpoint.y ? *viewpoint.y : fitted_y(plot);
  const bool has_events = std::ranges::any_of(plot.guides, [&](const PlotGuide& guide) {
    return guide.orientation == Qt::Vertical && x_range.contains(guide.value);
  });
  if (has_events && !viewpoint.y) {
    // Their names go above the curves.
    y_range.to = Scale(y_range, {0, height}, plot.y.logarithmic).value(height + line);
  }

  const int rows = static_cast<int>(height / (1.6 * line));
  y_ticks = round_ticks(plot.y, y_range, std::min(rows, 8));
  // Equal scales change the ticks, so their width has to be settled beforehand.
  const double labels = plot.equal_scales
                            ? font.horizontalAdvance("-0000")
                            : std::max(widest(y_ticks, font), font.horizontalAdvance("-00"));
  const double left = std::ceil(line + labels + 10);
  area = {left, top, std::max(whole.width() - left - 10, 10.), height};

  if (plot.equal_scales) {
    const double per_pixel = std::max(x_range.length() / area.width(), y_range.length() / height);
    x_range = with_length(x_range, per_pixel * area.width());
    y_range = with_length(y_range, per_pixel * height);
    y_ticks = round_ticks(plot.y, y_range, std::min(rows, 8));
  }
  x = {x_range, {area.left(), area.right()}, plot.x.logarithmic};
  y = {y_range, {area.bottom(), area.top()}, plot.y.logarithmic};

  for (double place = 0; const PlotBox& box : plot.boxes) {
    const int room = static_cast<int>(std::min(x.pixel(1) - x.pixel(0), area.width())) - 4;
    if (x_range.contains(place)) {
      x_ticks.push_back({place, font.elidedText(box.name, Qt::ElideMiddle, room)});
    }
    ++place;
  }
  if (!plot.boxes.empty()) return;
  const double pitch = std::max(widest(round_ticks(plot.x, x_range, 10), font) + line, 3 * line);
  x_ticks = round_ticks(plot.x, x_range, std::min(static_cast<int>(area.width() / pitch), 12));
}

void PlotFrame::project(const Plot& plot, const Viewpoint& viewpoint, const QFontMetricsF& font) {
  area = whole.adjusted(2, heading.bottom, -2, -2);
  x = {fitted_x(plot), {-1, 1}, plot.x.logarithmic};
  y = {fitted_y(plot), {-1, 1}, plot.y.logarithmic};
  z = {fitted_z(plot), {-1, 1}, plot.z->logarithmic};
  x_ticks = round_ticks(plot.x, x.range(), 4);
  y_ticks = round_ticks(plot.y, y.range(), 4);
  z_ticks = round_ticks(*plot.z, z.range(), 4);

  // The axes have their own units, so the box may be wider than it is high.
  const double upward = std::max(area.height() - 2 * font.height(), 10.) / 3.05;
  const double across = std::clamp((area.width() - 8 * font.height()) / 2.9, 3., 2 * upward);
  const auto on_screen = [&](double right, double away, double up) {
    const double rise = away * std::sin(viewpoint.elevation) + up * std::cos(viewpoint.elevation);
    return QPointF(right * across, -rise * upward) * viewpoint.magnification;
  };
  along_x_ = on_screen(std::cos(viewpoint.azimuth), std::sin(viewpoint.azimuth), 0);
  along_y_ = on_screen(-std::sin(viewpoint.azimuth), std::cos(viewpoint.azimuth), 0);
  along_z_ = on_screen(0, 0, 1);
  centre_ = area.center() - QPointF(0, 1.25 * font.height()) + viewpoint.shift;
}

}  // namespace gaitsmith
