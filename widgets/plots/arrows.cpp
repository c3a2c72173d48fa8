#include "widgets/plots/arrows.h"

#include <QPainter>

#include "widgets/plots/plot_frame.h"

namespace gaitsmith {

void draw_arrows(QPainter& painter, const PlotSeries& series, const PlotFrame& frame) {
  for (const std::size_t from : series.arrows) {
    const QLineF stretch(frame.pixel(series.at(from)), frame.pixel(series.at(from + 1)));
    if (!frame.area.contains(stretch.center())) continue;
    painter.save();
    painter.setBrush(painter.pen().color());
    painter.setPen(Qt::NoPen);
    painter.translate(stretch.center());
    painter.rotate(-stretch.angle());
    painter.drawPolygon(QPolygonF{{6, 0}, {-5, 4.5}, {-2.5, 0}, {-5, -4.5}});
    painter.restore();
  }
}

}  // namespace gaitsmith
