// Curves reduced to the pixels that they cover, and drawn quickly.
#pragma once

#include <QPolygonF>
#include <span>
#include <vector>

class QPainter;

namespace gaitsmith {

// The stretches of a curve that can be seen in `area`. A point that is not finite ends a stretch.
// In each column of pixels the first, lowest, highest and last points stay, so no spike is lost.
std::vector<QPolygonF> visible_strokes(std::span<const QPointF> curve, const QRectF& area);

// With the painter's pen.
void draw_stroke(QPainter& painter, const QPolygonF& stroke);

}  // namespace gaitsmith
