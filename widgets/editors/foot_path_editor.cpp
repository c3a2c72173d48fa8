#include "widgets/editors/foot_path_editor.h"

#include <QHelpEvent>
#include <QPainter>
#include <algorithm>
#include <ranges>

#include "widgets/editors/edited_gait.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int swing_points = 80;
constexpr int ticks_per_cycle = 40;
constexpr double foot_radius = 4.5;

QPointF foot_place(const Gait& gait, int leg, double since_landing) {
  const FootOffset offset = foot_offset(gait, leg, since_landing);
  return {gait.foot_shift + offset.forward, offset.up};
}

// `swing` goes from 0 at lift-off to 1 at landing.
QPointF swing_place(const Gait& gait, int leg, double swing) {
  return foot_place(gait, leg, std::lerp(gait.footfalls[leg].duty, 1.0, swing));
}

QPolygonF swing_path(const Gait& gait, int leg) {
  QPolygonF path;
  for (int i = 0; i <= swing_points; ++i) path << swing_place(gait, leg, 1.0 * i / swing_points);
  return path;
}

// The moment of the foot's rise whose height depends most on the fullness.
double shoulder_of(Gait gait, int leg) {
  const auto effect = [&](int point) {
    const auto height = [&](double fullness) {
      gait.fullness = fullness;
      return swing_place(gait, leg, gait.peak * point / swing_points).y();
    };
    const double full = height(1);
    return full - height(0);
  };
  return gait.peak * std::ranges::max(std::views::iota(0, swing_points), {}, effect) / swing_points;
}

}  // namespace

FootPathEditor::FootPathEditor(EditedGait& edited, QWidget* parent)
    : HandleEditor(edited, tr("Foot path"), tr("Forward (mm)"), tr("Height (mm)"), parent) {
  setObjectName("foot_path_editor");
  refresh();
}

int FootPathEditor::leg() const { return std::max(0, edited().highlighted_leg()); }

QColor FootPathEditor::colour() const { return leg_colour(leg()); }

QPointF FootPathEditor::point_at(int leg, double phase) const {
  const Gait& gait = edited().gait();
  return point_of(foot_place(gait, leg, phase - gait.footfalls[leg].phase));
}

HandleEditor::Drawing FootPathEditor::drawing() const {
  const int leg = this->leg();
  const Freedom stride{Qt::Horizontal, "stride", &Gait::stride};
  const auto in_swing = [leg](double swing) {
    return [=](const Gait& gait) { return swing_place(gait, leg, swing); };
  };
  // A path with no stride or no lift still has axes to grow in.
  const double least = edited().robot()->legs[leg].length() / 20;
  return {{{[leg](const Gait& gait) { return swing_place(gait, leg, gait.peak); },
            {{Qt::Vertical, "lift", &Gait::lift}, {Qt::Horizontal, "peak", &Gait::peak}}},
           {in_swing(1), {stride}},
           {[](const Gait& gait) { return QPointF(gait.foot_shift, 0); },
            {{Qt::Horizontal, "foot_shift", &Gait::foot_shift}}},
           {in_swing(0), {stride}},
           {in_swing(shoulder_of(edited().gait(), leg)),
            {{Qt::Vertical, "fullness", &Gait::fullness}}}},
          swing_path(edited().gait(), leg).boundingRect() | QRectF(-least, 0, 2 * least, least)};
}

void FootPathEditor::draw(QPainter& painter) const {
  const Gait& gait = edited().gait();
  QPolygonF path = swing_path(gait, leg());
  for (QPointF& point : path) point = point_of(point);
  QColor fill = colour();
  fill.setAlpha(36);
  painter.setBrush(fill);
  painter.setPen(QPen(colour(), 1.6));
  painter.drawPolygon(path);
  painter.setPen(QPen(colour(), 4, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(path.front(), path.back());
  // Dots at equal times show where the foot is fast.
  for (int tick = 0; tick < ticks_per_cycle; ++tick) {
    painter.drawPoint(point_of(foot_place(gait, leg(), 1.0 * tick / ticks_per_cycle)));
  }
  painter.setPen(ink(*this, 0.7));
  painter.drawText(plot().adjusted(6, 3, -6, 0), Qt::AlignTop | Qt::AlignLeft,
                   qt_text(edited().robot()->legs[leg()].name));

  for (const Problem& problem : edited().report().problems) {
    if (problem.leg < 0 || (edited().highlighted_leg() >= 0 && problem.leg != leg())) continue;
    draw_problem_mark(painter, point_at(problem.leg, problem.phase));
  }
  if (phase_) {
    painter.setPen(QPen(ink(*this, 0), 1));
    painter.setBrush(ink(*this, 0.9));
    painter.drawEllipse(point_at(leg(), *phase_), foot_radius, foot_radius);
  }
}

void FootPathEditor::set_phase(std::optional<double> phase) {
  if (phase == phase_) return;
  const QPointF reach(foot_radius + 2, foot_radius + 2);
  for (const std::optional<double>& at : {phase_, phase}) {
    if (!at || !edited().exists()) continue;
    const QPointF centre = point_at(leg(), *at);
    update(QRectF(centre - reach, centre + reach).toAlignedRect());
  }
  phase_ = phase;
}

bool FootPathEditor::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && edited().exists()) {
    std::vector<std::pair<QPointF, QString>> marks;
    for (const Problem& problem : edited().report().problems) {
      if (problem.leg < 0) continue;
      marks.emplace_back(point_at(problem.leg, problem.phase), qt_text(problem.text));
    }
    if (explain_marks(*this, *static_cast<QHelpEvent*>(event), marks)) return true;
  }
  return HandleEditor::event(event);
}

}  // namespace gaitsmith
