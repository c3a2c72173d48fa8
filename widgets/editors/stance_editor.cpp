#include "widgets/editors/stance_editor.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/editors/edited_gait.h"

namespace gaitsmith {

StanceEditor::StanceEditor(EditedGait& edited, QWidget* parent)
    : HandleEditor(edited, tr("Stance"), tr("Across (mm)"), tr("Height (mm)"), parent) {
  setObjectName("stance_editor");
  refresh();
}

QColor StanceEditor::colour() const {
  return palette().color(QPalette::Active, QPalette::Highlight);
}

double StanceEditor::hip_offset() const {
  double widest = 0;
  for (const Leg& leg : edited().robot()->legs) widest = std::max(widest, std::abs(leg.hip()[1]));
  return widest;
}

HandleEditor::Drawing StanceEditor::drawing() const {
  const Gait& gait = edited().gait();
  const double least = edited().robot()->legs[0].length() / 5;
  const double half = std::max({gait.stance_width / 2, hip_offset(), least});
  Drawing drawing{{{[](const Gait& gait) { return QPointF(0, gait.body_height); },
                    {{Qt::Vertical, "body_height", &Gait::body_height}}}},
                  {-half, 0, 2 * half, std::max(gait.body_height, least)}};
  if (!edited().parameters().has("stance_width")) return drawing;
  for (const double side : {0.5, -0.5}) {
    drawing.handles.push_back(
        {[side](const Gait& gait) { return QPointF(side * gait.stance_width, 0); },
         {{Qt::Horizontal, "stance_width", &Gait::stance_width}}});
  }
  return drawing;
}

void StanceEditor::draw(QPainter& painter) const {
  const Gait& gait = edited().gait();
  const double hip = hip_offset();
  const double foot = gait.stance_width / 2;
  // A sketch, not the posture: a sprawling leg bends once, and an upright one is straight.
  const QPointF knee(std::lerp(hip, foot, 0.8), gait.body_height * (foot > 1.3 * hip ? 1.08 : 0.5));
  painter.setPen(QPen(ink(*this, 0.5), 3.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  for (const double side : {-1, 1}) {
    painter.drawPolyline(
        QPolygonF({point_of({side * hip, gait.body_height}), point_of({side * knee.x(), knee.y()}),
                   point_of({side * foot, 0})}));
  }
  painter.setPen(QPen(ink(*this, 0.5), 1, Qt::DashLine));
  painter.drawLine(point_of({0, gait.body_height}), point_of({}));
  painter.setPen(QPen(ink(*this, 0.5), 1.5));
  painter.setBrush(ink(*this, 0.2));
  const QPointF thickness(0, 9);
  painter.drawRoundedRect(QRectF(point_of({-hip, gait.body_height}) - thickness,
                                 point_of({hip, gait.body_height}) + thickness),
                          4, 4);
}

}  // namespace gaitsmith
