// Axes and marks that the editors draw alike.
#pragma once

#include <QColor>
#include <QRectF>
#include <QString>
#include <utility>
#include <vector>

class QHelpEvent;
class QPainter;
class QWidget;

namespace gaitsmith {

struct Axis {
  double from = 0;
  double to = 1;
  double scale = 1;  // shown value = value * scale
  QString title;     // with the unit

  double share_of(double value) const { return (value - from) / (to - from); }
  double value_at(double share) const { return from + share * (to - from); }
};

// The widget's background for plots, with that share of its text colour mixed in.
QColor ink(const QWidget& widget, double share);

// The part of the widget inside its axes: `left` pixels in, under a caption and above an axis.
QRectF plot_area(const QWidget& widget, double left);

// The plot's background, its outline, and the caption above it: a bold title, then a remark.
void draw_plot(QPainter& painter, const QWidget& widget, const QRectF& plot, const QString& title,
               const QString& remark);

// Grid lines, numbers and the title, under the plot or to its left.
void draw_axis(QPainter& painter, const QWidget& widget, const QRectF& plot, const Axis& axis,
               Qt::Orientation orientation);

// A warning sign, which tells by its shape as well as by its colour.
inline constexpr double problem_mark_radius = 7;
void draw_problem_mark(QPainter& painter, QPointF centre);

// Shows the texts of the marks under the pointer as a tooltip, and tells whether there were any.
bool explain_marks(QWidget& widget, const QHelpEvent& help,
                   const std::vector<std::pair<QPointF, QString>>& marks);

}  // namespace gaitsmith
