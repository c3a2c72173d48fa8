#include "widgets/editors/footfall_editor.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "widgets/editors/edited_gait.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double grip_pixels = 7;
constexpr double snap_pixels = 4;
constexpr double fine_step = 0.01;  // of a cycle
constexpr int snap_divisions = 12;  // holds the halves, thirds, quarters and sixths

// Into 0 to 1. Rounding error alone never sends a bar to the other end of the diagram.
double wrapped(double phase) { return std::max(0.0, phase - std::floor(phase + 1e-9)); }

// Above 0 and up to 1, so that a bar that ends with the cycle ends on the right.
double lift_off(const Footfall& footfall) { return 1 - wrapped(-footfall.phase - footfall.duty); }

}  // namespace

FootfallEditor::FootfallEditor(EditedGait& edited, QWidget* parent)
    : FootfallDiagram(parent), edited_(edited) {
  setObjectName("footfall_editor");
  setFocusPolicy(Qt::StrongFocus);
  setToolTip(
      tip_text(tr("A bar is a foot on the ground. Drag it, or either end; hold Shift not to snap. "
                  "Keys: Up and Down choose a leg, Left and Right move its bar, with Shift its "
                  "lift-off, with Ctrl its landing.")));
  connect(&edited, &EditedGait::changed, this, &FootfallEditor::show_gait);
  connect(&edited, &EditedGait::highlighted, this, [this](int leg) {
    set_highlighted(leg);
    describe(leg);
  });
  show_gait();
}

void FootfallEditor::show_gait() {
  const std::size_t legs = edited_.exists() ? edited_.gait().footfalls.size() : 0;
  if (legs != rows().size()) {
    drag_.reset();
    hovered_.reset();
  }
  std::vector<Row> shown;
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const auto [phase, duty] = edited_.gait().footfalls[leg];
    shown.push_back({qt_text(edited_.robot()->legs[leg].name),
                     {{phase - 1, phase + duty - 1}, {phase, phase + duty}}});
  }
  set_rows(std::move(shown), {.scale = 100, .title = tr("Share of the cycle (%)")});
  if (!edited_.exists()) return;
  std::vector<Mark> marks;
  for (const Problem& problem : edited_.report().problems) {
    marks.push_back({problem.leg, problem.phase, qt_text(problem.text)});
  }
  set_marks(std::move(marks));
  describe(edited_.highlighted_leg());
}

void FootfallEditor::describe(int leg) {
  if (leg < 0 || !edited_.exists()) return set_remark(tr("drag a bar, or one of its ends"));
  const auto [phase, duty] = edited_.gait().footfalls[leg];
  set_remark(tr("%1 lands at %2, down for %3")
                 .arg(rows()[leg].name, qt_text(shown_text(phase, Unit::share)),
                      qt_text(shown_text(duty, Unit::share))));
}

std::optional<FootfallEditor::Grip> FootfallEditor::grip_at(QPointF point) const {
  const int leg = row_at(point);
  if (leg < 0) return std::nullopt;
  const Footfall& footfall = edited_.gait().footfalls[leg];
  const double to_landing = std::abs(point_of(leg, footfall.phase).x() - point.x());
  const double to_lift_off = std::abs(point_of(leg, lift_off(footfall)).x() - point.x());
  if (std::min(to_landing, to_lift_off) <= grip_pixels) {
    return Grip{leg, to_landing < to_lift_off ? Part::landing : Part::lift_off};
  }
  if (plot().contains(point) && wrapped(value_at(point) - footfall.phase) < footfall.duty) {
    return Grip{leg, Part::bar};
  }
  return std::nullopt;
}

void FootfallEditor::hover(std::optional<Grip> grip) {
  setCursor(!grip                     ? Qt::ArrowCursor
            : grip->part != Part::bar ? Qt::SizeHorCursor
            : drag_                   ? Qt::ClosedHandCursor
                                      : Qt::OpenHandCursor);
  if (std::exchange(hovered_, grip) == grip) return;
  describe(grip ? grip->leg : edited_.highlighted_leg());
  update();
}

void FootfallEditor::decorate(QPainter& painter) const {
  for (int leg = 0; leg < std::ssize(rows()); ++leg) {
    if (hovered_ == Grip{leg, Part::bar}) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(QColor(255, 255, 255, 60));
      for (const Interval& down : rows()[leg].down) painter.drawRoundedRect(bar(leg, down), 3, 3);
    }
    const Footfall& footfall = edited_.gait().footfalls[leg];
    const QRectF ends = bar(leg, {footfall.phase, lift_off(footfall)});
    for (const auto& [part, x] :
         {std::pair(Part::landing, ends.left() + 5), std::pair(Part::lift_off, ends.right() - 5)}) {
      const bool held = hovered_ == Grip{leg, part};
      const double inset = ends.height() * (held ? 0.2 : 0.3);
      painter.setPen(QPen(QColor(255, 255, 255, held ? 255 : 170), held ? 3.5 : 2, Qt::SolidLine,
                          Qt::RoundCap));
      painter.drawLine(QLineF(x, ends.top() + inset, x, ends.bottom() - inset));
    }
  }
  if (drag_ && drag_->snapped_to) {
    const double x = point_of(0, *drag_->snapped_to).x();
    painter.setPen(QPen(ink(*this, 0.7), 1, Qt::DashLine));
    painter.drawLine(QLineF(x, plot().top(), x, plot().bottom()));
  }
}

// The shift that puts a moving end on another leg's step or on a simple share of the cycle, if one
// is near; otherwise the one that puts it on a whole percentage.
double FootfallEditor::snap(double shift) {
  const Grip grip = drag_->grip;
  const Footfall start = drag_->start;
  std::vector<double> ends;
  if (grip.part != Part::lift_off) ends.push_back(start.phase);
  if (grip.part != Part::landing) ends.push_back(start.phase + start.duty);
  std::vector<double> stops(snap_divisions);
  for (int i = 0; i < snap_divisions; ++i) stops[i] = static_cast<double>(i) / snap_divisions;
  for (int leg = 0; leg < std::ssize(rows()); ++leg) {
    const Footfall& other = edited_.gait().footfalls[leg];
    if (leg != grip.leg) stops.append_range(std::array{other.phase, lift_off(other)});
  }
  double result = std::round((ends[0] + shift) / fine_step) * fine_step - ends[0];
  double nearest = snap_pixels / plot().width();
  for (const double end : ends) {
    for (const double stop : stops) {
      const double gap = std::remainder(stop - end - shift, 1);
      if (std::abs(gap) >= nearest - 1e-9) continue;
      nearest = std::abs(gap);
      result = shift + gap;
      drag_->snapped_to = stop;
    }
  }
  return result;
}

void FootfallEditor::shift_part(Grip grip, Footfall start, double shift) {
  const std::string name = edited_.robot()->legs[grip.leg].name;
  const Parameter& range = edited_.parameters().at(name + "_duty");
  const double stretch = grip.part == Part::bar ? 0 : grip.part == Part::landing ? -shift : shift;
  const double duty = std::clamp(start.duty + stretch, range.minimum, range.maximum);
  if (grip.part != Part::bar) shift = grip.part == Part::landing ? start.duty - duty : 0;
  edited_.adjust(tr("Change the footfall of %1").arg(qt_text(name)),
                 {{name + "_phase", wrapped(start.phase + shift)}, {name + "_duty", duty}});
}

void FootfallEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || !edited_.exists()) return;
  const QPointF point = event->position();
  const auto grip = grip_at(point);
  scrubbing_ = point.y() >= plot().bottom();
  if (grip) {
    drag_ = {*grip, edited_.gait().footfalls[grip->leg], value_at(point)};
    edited_.highlight(grip->leg);
    hover(grip);
  } else if (scrubbing_) {
    mouseMoveEvent(event);
  } else {
    const int leg = row_at(point);
    edited_.highlight(leg == edited_.highlighted_leg() ? -1 : leg);
  }
}

void FootfallEditor::mouseMoveEvent(QMouseEvent* event) {
  const double at = value_at(event->position());
  if (scrubbing_) {
    Q_EMIT sought(std::clamp(at, 0.0, 1.0));
  } else if (drag_) {
    const double shift = at - drag_->pressed_at;
    drag_->begun = drag_->begun || std::abs(shift) * plot().width() > 2.5;
    drag_->snapped_to.reset();
    if (!drag_->begun) return;
    shift_part(drag_->grip, drag_->start,
               event->modifiers() & Qt::ShiftModifier ? shift : snap(shift));
    update();
  } else {
    hover(grip_at(event->position()));
  }
}

void FootfallEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  drag_.reset();
  scrubbing_ = false;
  edited_.finish();
  hover(grip_at(event->position()));
  update();
}

void FootfallEditor::leaveEvent(QEvent* /*event*/) { hover(std::nullopt); }

void FootfallEditor::keyPressEvent(QKeyEvent* event) {
  const int legs = static_cast<int>(rows().size());
  const int key = event->key();
  const int leg = edited_.highlighted_leg();
  if (key == Qt::Key_Escape && drag_) {
    drag_.reset();
    edited_.cancel();
    update();
  } else if (key == Qt::Key_Escape) {
    edited_.highlight(-1);
  } else if (legs > 0 && (key == Qt::Key_Down || key == Qt::Key_Up)) {
    edited_.highlight(key == Qt::Key_Down ? (leg + 1) % legs : (leg <= 0 ? legs : leg) - 1);
  } else if (legs > 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
    const Grip grip{std::max(leg, 0), event->modifiers() & Qt::ShiftModifier     ? Part::lift_off
                                      : event->modifiers() & Qt::ControlModifier ? Part::landing
                                                                                 : Part::bar};
    edited_.highlight(grip.leg);
    shift_part(grip, edited_.gait().footfalls[grip.leg],
               key == Qt::Key_Left ? -fine_step : fine_step);
  } else {
    FootfallDiagram::keyPressEvent(event);
  }
}

void FootfallEditor::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && !drag_) edited_.finish();
}

void FootfallEditor::focusOutEvent(QFocusEvent* event) {
  FootfallDiagram::focusOutEvent(event);
  // The editors beside this one go on showing the chosen leg.
  const bool beside = parentWidget() && parentWidget()->isAncestorOf(QApplication::focusWidget());
  if (event->reason() == Qt::MouseFocusReason && !beside) edited_.highlight(-1);
}

}  // namespace gaitsmith
