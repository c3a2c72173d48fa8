#include "widgets/plots/axes_painter.h"

#include <QPainter>
#include <QPalette>
#include <algorithm>
#include <array>

namespace gaitsmith {
namespace {

constexpr double grid_ink = 0.1;
constexpr double edge_ink = 0.4;
constexpr double label_ink = 0.8;

// Centred on `middle`, as far as that keeps it inside `room`.
void draw_label(QPainter& painter, QPointF middle, const QString& text, const QRectF& room) {
  const QFontMetricsF font(painter.font());
  const double width = font.horizontalAdvance(text);
  const double left = std::max(std::min(middle.x() - width / 2, room.right() - width), room.left());
  const double centre = std::min(middle.y(), room.bottom() - font.height() / 2);
  painter.drawText(QPointF(left, centre + font.ascent() - font.height() / 2), text);
}

// Shortens the label and keeps the unit.
QString fitted_caption(PlotAxis axis, const QFontMetricsF& font, double room) {
  const double unit = font.horizontalAdvance(axis.caption()) - font.horizontalAdvance(axis.label);
  axis.label = font.elidedText(axis.label, Qt::ElideMiddle, room - unit);
  return axis.caption();
}

void paint_flat_axes(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                     const QPalette& palette) {
  const QRectF& area = frame.area;
  const QFontMetricsF font(painter.font());
  const double line = font.height();

  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setPen(ink(palette, grid_ink));
  for (const Tick& tick : frame.x_ticks) {
    const double x = frame.x.pixel(tick.value);
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
  }
  for (const Tick& tick : frame.y_ticks) {
    const double y = frame.y.pixel(tick.value);
    painter.drawLine(QLineF(area.left(), y, area.right(), y));
  }
  painter.setPen(ink(palette, edge_ink));
  painter.drawLine(QLineF(area.topLeft(), area.bottomLeft()));
  painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()));

  painter.setPen(ink(palette, label_ink));
  for (const Tick& tick : frame.x_ticks) {
    draw_label(painter, {frame.x.pixel(tick.value), area.bottom() + 2 + line / 2}, tick.text,
               frame.whole);
  }
  for (const Tick& tick : frame.y_ticks) {
    const double middle = area.left() - 4 - font.horizontalAdvance(tick.text) / 2;
    const double under_legend = std::max(frame.y.pixel(tick.value), area.top() + line / 4);
    draw_label(painter, {middle, under_legend}, tick.text, frame.whole);
  }
  draw_label(painter, {area.center().x(), area.bottom() + 2 + 1.5 * line},
             fitted_caption(plot.x, font, frame.whole.width() - 8), frame.whole);

  const double bottom = frame.whole.height();
  const QRectF turned(2, 0, bottom - area.top(), 2 * line);
  painter.save();
  painter.translate(0, bottom);
  painter.rotate(-90);
  draw_label(painter, {bottom - area.center().y(), 3 + line / 2},
             fitted_caption(plot.y, font, turned.width()), turned);
  painter.restore();
}

// A corner or a point on an edge of the cube: `along` on that axis, and the other two in turn.
PlotPoint cube_point(int axis, double along, double next, double last) {
  std::array<double, 3> point{};
  point[axis] = along;
  point[(axis + 1) % 3] = next;
  point[(axis + 2) % 3] = last;
  return {point[0], point[1], point[2]};
}

void paint_cube(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                const QPalette& palette) {
  const QFontMetricsF font(painter.font());
  const std::array axes{&plot.x, &plot.y, &*plot.z};
  const std::array scales{&frame.x, &frame.y, &frame.z};
  const std::array ticks{&frame.x_ticks, &frame.y_ticks, &frame.z_ticks};
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(frame.area);

  for (int axis = 0; axis < 3; ++axis) {
    std::vector<QLineF> edges;
    for (const double next : {-1, 1}) {
      for (const double last : {-1, 1}) {
        edges.emplace_back(frame.cube_pixel(cube_point(axis, -1, next, last)),
                           frame.cube_pixel(cube_point(axis, 1, next, last)));
      }
    }
    painter.setPen(ink(palette, 1.5 * grid_ink));
    painter.drawLines(edges.data(), static_cast<int>(edges.size()));

    // The ticks go on the outline: the leftmost upright edge, and the lowest of the others.
    const QLineF edge = std::ranges::max(edges, {}, [&](const QLineF& one) {
      return axis == 2 ? -one.center().x() : one.center().y();
    });
    if (edge.length() < 2 * font.height()) continue;
    QPointF outward = QPointF(-edge.dy(), edge.dx()) / edge.length();
    if (QPointF::dotProduct(outward, edge.center() - frame.cube_pixel({})) < 0) outward *= -1;
    const auto reach = [&](const QString& text) {
      return std::abs(outward.x()) * font.horizontalAdvance(text) +
             std::abs(outward.y()) * font.ascent();
    };
    painter.setPen(ink(palette, edge_ink));
    painter.drawLine(edge);
    painter.setPen(ink(palette, label_ink));
    double taken = 0;
    for (const Tick& tick : *ticks[axis]) {
      const QPointF place = edge.pointAt((scales[axis]->pixel(tick.value) + 1) / 2);
      painter.drawLine(QLineF(place, place + 3 * outward));
      draw_label(painter, place + (5 + reach(tick.text) / 2) * outward, tick.text, frame.whole);
      taken = std::max(taken, reach(tick.text));
    }
    // The caption lies along its edge, and is never upside down.
    const QPointF beside = edge.center() + (taken + 7 + font.height() / 2) * outward;
    const double slope = std::remainder(edge.angle(), 180);
    const QString caption = fitted_caption(*axes[axis], font, frame.area.height());
    painter.save();
    painter.translate(beside);
    painter.rotate(axis == 2 ? -90 : -slope);
    painter.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip, caption);
    painter.restore();
  }
}

}  // namespace

void paint_axes(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                const QPalette& palette) {
  painter.save();
  (frame.projected ? paint_cube : paint_flat_axes)(painter, plot, frame, palette);
  painter.restore();
}

}  // namespace gaitsmith
