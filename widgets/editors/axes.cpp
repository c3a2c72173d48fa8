#include "widgets/editors/axes.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <QWidget>
#include <cmath>

#include "widgets/plots/plot_painter.h"
#include "widgets/plots/scale.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

QColor ink(const QWidget& widget, double share) { return ink(widget.palette(), share); }

QRectF plot_area(const QWidget& widget, double left) {
  const double line = widget.fontMetrics().height();
  return QRectF(widget.rect()).adjusted(left + 0.5, line + 6.5, -12.5, -2 * line - 4.5);
}

void draw_plot(QPainter& painter, const QWidget& widget, const QRectF& plot, const QString& title,
               const QString& remark) {
  painter.fillRect(plot, ink(widget, 0));
  painter.setPen(widget.hasFocus() ? widget.palette().color(QPalette::Highlight)
                                   : ink(widget, 0.25));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(plot);

  QFont bold = widget.font();
  bold.setBold(true);
  const int title_width = title.isEmpty() ? 0 : QFontMetrics(bold).horizontalAdvance(title) + 10;
  QRectF line(plot.left(), 0, widget.width() - plot.left(), plot.top() - 2);
  // A remark that needs the room takes the title's place.
  if (title_width + widget.fontMetrics().horizontalAdvance(remark) <= line.width()) {
    painter.setFont(bold);
    painter.setPen(ink(widget, 1));
    painter.drawText(line, Qt::AlignVCenter, title);
    line.setLeft(line.left() + title_width);
  } else {
    line.setLeft(0);
  }
  painter.setFont(widget.font());
  painter.setPen(ink(widget, 0.75));
  painter.drawText(
      line, Qt::AlignVCenter,
      widget.fontMetrics().elidedText(remark, Qt::ElideRight, static_cast<int>(line.width())));
}

void draw_axis(QPainter& painter, const QWidget& widget, const QRectF& plot, const Axis& axis,
               Qt::Orientation orientation) {
  const bool level = orientation == Qt::Horizontal;
  const double length = level ? plot.width() : plot.height();
  if (length <= 0 || !(axis.to > axis.from)) return;
  const double line = widget.fontMetrics().height();
  const double room = (level ? 2.2 : 1.5) * line;
  for (const auto& [shown, text] : round_ticks({}, {axis.from * axis.scale, axis.to * axis.scale},
                                               static_cast<int>(length / room))) {
    const double along = std::round(axis.share_of(shown / axis.scale) * length);
    const double x = plot.left() + along;
    const double y = plot.bottom() - along;
    if (along > 1 && along < length - 1) {
      painter.setPen(ink(widget, 0.08));
      painter.drawLine(level ? QLineF(x, plot.top() + 1, x, plot.bottom() - 1)
                             : QLineF(plot.left() + 1, y, plot.right() - 1, y));
    }
    painter.setPen(ink(widget, 0.7));
    painter.drawText(level ? QRectF(x - 50, plot.bottom() + 2, 100, line)
                           : QRectF(0, y - line / 2, plot.left() - 4, line),
                     level ? Qt::AlignCenter : Qt::AlignRight | Qt::AlignVCenter, text);
  }
  painter.save();
  painter.translate(level ? QPointF(plot.center().x(), plot.bottom() + line + 2)
                          : QPointF(0, plot.center().y()));
  if (!level) painter.rotate(-90);
  painter.drawText(QRectF(-length, 0, 2 * length, line), Qt::AlignCenter, axis.title);
  painter.restore();
}

void draw_problem_mark(QPainter& painter, QPointF centre) {
  painter.save();
  painter.translate(centre);
  painter.scale(problem_mark_radius / 7, problem_mark_radius / 7);
  painter.setPen(QPen(Qt::white, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(problem_colour());
  painter.drawPolygon(QPolygonF({{0, -7.5}, {7.5, 6}, {-7.5, 6}}));
  painter.setPen(QPen(Qt::white, 1.6, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(QLineF(0, -2.6, 0, 0.8));
  painter.drawPoint(QPointF(0, 3.5));
  painter.restore();
}

bool explain_marks(QWidget& widget, const QHelpEvent& help,
                   const std::vector<std::pair<QPointF, QString>>& marks) {
  QString tip;
  for (const auto& [centre, text] : marks) {
    if (QLineF(centre, help.pos()).length() < problem_mark_radius + 2) tip += tip_text(text);
  }
  if (!tip.isEmpty()) QToolTip::showText(help.globalPos(), tip, &widget);
  return !tip.isEmpty();
}

}  // namespace gaitsmith
