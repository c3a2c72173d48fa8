// A wire that does not lead on to a later column.
#pragma once

#include <QPainterPath>

namespace gaitsmith {

// It bows out to the right, between two nodes of one column or from a node to itself. The two
// directions between a pair bow out by different amounts.
inline QPainterPath loop_path(const QRectF& from, const QRectF& to) {
  const double rise = to.center().y() - from.center().y();
  const double inset = from.height() / 4;
  const QPointF start(from.right(), from.center().y() + (rise >= 0 ? inset : -inset));
  const QPointF end(to.right(), to.center().y() - (rise >= 0 ? inset : -inset));
  const QPointF out(rise > 0 ? 20 : 12, 0);
  const QPointF spread(0, rise == 0 ? inset : 0);
  QPainterPath path(start);
  path.cubicTo(start + out + spread, end + out - spread, end);
  return path;
}

}  // namespace gaitsmith
