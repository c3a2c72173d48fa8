#include "widgets/plots/strokes.h"

#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "widgets/plots/plot_frame.h"

namespace gaitsmith {
namespace {

// One bit for each side of the area that the point lies beyond.
unsigned sides_beyond(QPointF point, const QRectF& area) {
  return (point.x() < area.left() ? 1U : 0U) | (point.x() > area.right() ? 2U : 0U) |
         (point.y() < area.top() ? 4U : 0U) | (point.y() > area.bottom() ? 8U : 0U);
}

QPolygonF by_columns(std::span<const QPointF> points) {
  QPolygonF kept;
  for (std::size_t first = 0, end = 0; first < points.size(); first = end) {
    const double column = std::floor(points[first].x());
    std::size_t lowest = first;
    std::size_t highest = first;
    for (; end < points.size() && std::floor(points[end].x()) == column; ++end) {
      if (points[end].y() < points[lowest].y()) lowest = end;
      if (points[end].y() > points[highest].y()) highest = end;
    }
    const std::array picks{first, std::min(lowest, highest), std::max(lowest, highest), end - 1};
    for (const std::size_t pick : picks) {
      if (kept.isEmpty() || kept.last() != points[pick]) kept << points[pick];
    }
  }
  return kept;
}

// Drops the points that lie within a fraction of a pixel of a straight run.
QPolygonF straightened(const QPolygonF& points) {
  constexpr double tolerance = 0.3;
  QPolygonF kept{points.first()};
  for (qsizetype start = 0, end = 1; end < points.size(); start = end++) {
    const QPointF way = points[end] - points[start];
    const double allowed = tolerance * std::hypot(way.x(), way.y());
    for (; end + 1 < points.size(); ++end) {
      const QPointF next = points[end + 1] - points[start];
      const bool turns_back = QPointF::dotProduct(points[end + 1] - points[end], way) < 0;
      if (turns_back || std::abs(way.x() * next.y() - way.y() * next.x()) > allowed) break;
    }
    kept << points[end];
  }
  return kept;
}

}  // namespace

std::vector<QPolygonF> visible_strokes(std::span<const QPointF> curve, const QRectF& area) {
  const auto joined = [&](QPointF a, QPointF b) {
    return is_finite(a + b) && (sides_beyond(a, area) & sides_beyond(b, area)) == 0;
  };
  std::vector<QPolygonF> strokes;
  for (std::size_t first = 0, end = 1; first < curve.size(); first = end++) {
    while (end < curve.size() && joined(curve[end - 1], curve[end])) ++end;
    if (end - first > 1 || joined(curve[first], curve[first])) {
      strokes.push_back(straightened(by_columns(curve.subspan(first, end - first))));
    }
  }
  return strokes;
}

void draw_stroke(QPainter& painter, const QPolygonF& stroke) {
  if (stroke.size() == 1) {
    painter.drawEllipse(stroke.first(), 0.8, 0.8);
  } else if (painter.paintEngine()->type() != QPaintEngine::Raster ||
             painter.pen().style() != Qt::SolidLine) {
    painter.drawPolyline(stroke);
  } else {
    // Qt fills the outline of a wide polyline, and has a much faster way for separate lines.
    QList<QLineF> lines;
    lines.reserve(stroke.size());
    for (qsizetype i = 1; i < stroke.size(); ++i) lines.emplace_back(stroke[i - 1], stroke[i]);
    painter.drawLines(lines);
  }
}

}  // namespace gaitsmith
