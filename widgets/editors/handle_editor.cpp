#include "widgets/editors/handle_editor.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/editors/edited_gait.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double handle_radius = 5;
constexpr double grip_pixels = 12;

// Handles stop at round values, such as whole millimetres, a few hundred of them to a range.
double steps_per_unit(const Parameter& parameter) {
  if (parameter.unit == Unit::share) return 100;
  return std::pow(10, std::ceil(std::log10(100 / (parameter.maximum - parameter.minimum))));
}

// Keeps the axis as it is while it holds the range with neither too little room nor too much, so
// that an edit moves the drawing and not the numbers.
void fit(Axis& axis, double from, double to, double room_before, double room_after) {
  const double span = to - from;
  const double room = 0.25 * span;
  if (from - room * room_before >= axis.from && to + room * room_after <= axis.to &&
      axis.to - axis.from < 2.4 * span) {
    return;
  }
  axis.from = from - span * room_before;
  axis.to = to + span * room_after;
}

}  // namespace

HandleEditor::HandleEditor(EditedGait& edited, QString title, QString x_title, QString y_title,
                           QWidget* parent)
    : QWidget(parent),
      edited_(edited),
      title_(std::move(title)),
      x_{0, 0, 1000, std::move(x_title)},
      y_{0, 0, 1000, std::move(y_title)} {
  setAccessibleName(title_);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setToolTip(
      tip_text(tr("Drag a handle. Keys: Tab chooses a handle, and the arrows move it, with Shift "
                  "ten times as far.")));
  connect(&edited, &EditedGait::changed, this, &HandleEditor::refresh);
  connect(&edited, &EditedGait::highlighted, this, &HandleEditor::refresh);
}

void HandleEditor::refresh() {
  drawing_ = edited_.exists() ? drawing() : Drawing();
  if (std::max(current_, hovered_) >= std::ssize(drawing_.handles)) {
    current_ = 0;
    hovered_ = -1;
    grab_offset_.reset();
  }
  fit_axes();
}

void HandleEditor::fit_axes() {
  if (!grab_offset_ && edited_.exists()) {
    const QRectF& extent = drawing_.extent;
    fit(x_, extent.left(), extent.right(), 0.22, 0.22);
    fit(y_, extent.top(), extent.bottom(), 0.16, 0.4);
  }
  update();
}

QRectF HandleEditor::plot() const {
  return plot_area(*this, fontMetrics().height() + fontMetrics().horizontalAdvance("000") + 6);
}

QPointF HandleEditor::point_of(QPointF place) const {
  const QRectF area = plot();
  return {area.left() + x_.share_of(place.x()) * area.width(),
          area.bottom() - y_.share_of(place.y()) * area.height()};
}

QPointF HandleEditor::pixel_of(int handle) const {
  return point_of(drawing_.handles[handle].place(edited_.gait()));
}

QPointF HandleEditor::handle_point(const std::string& parameter) const {
  for (int handle = 0; handle < std::ssize(drawing_.handles); ++handle) {
    const auto& freedoms = drawing_.handles[handle].freedoms;
    if (std::ranges::contains(freedoms, parameter, &Freedom::parameter)) return pixel_of(handle);
  }
  return {};
}

int HandleEditor::handle_at(QPointF point) const {
  int found = -1;
  double nearest = grip_pixels;
  for (int handle = 0; handle < std::ssize(drawing_.handles); ++handle) {
    const double distance = QLineF(point, pixel_of(handle)).length();
    if (distance < nearest) std::tie(found, nearest) = std::pair(handle, distance);
  }
  return found;
}

QString HandleEditor::describe(int handle, bool with_values) const {
  QStringList parts;
  for (const Freedom& freedom : drawing_.handles[handle].freedoms) {
    const Parameter& parameter = edited_.parameters().at(freedom.parameter);
    parts << qt_text(parameter.label).toLower();
    if (with_values) parts.back() += " " + qt_text(shown_text(parameter.value, parameter.unit));
  }
  return parts.join(with_values ? ", " : tr(" and "));
}

void HandleEditor::paintEvent(QPaintEvent* /*event*/) {
  if (!edited_.exists()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF area = plot();
  const int active = hovered_ >= 0 ? hovered_ : hasFocus() ? current_ : -1;
  draw_plot(painter, *this, area, title_, active >= 0 ? describe(active, true) : QString());
  draw_axis(painter, *this, area, x_, Qt::Horizontal);
  draw_axis(painter, *this, area, y_, Qt::Vertical);

  painter.setClipRect(area);
  const QRectF ground(QPointF(area.left(), point_of({}).y()), area.bottomRight());
  painter.fillRect(ground.adjusted(1, 0, -1, -1), ink(*this, 0.1));
  painter.setPen(ink(*this, 0.45));
  painter.drawLine(ground.topLeft(), ground.topRight());
  draw(painter);

  painter.setClipping(false);
  for (int handle = 0; handle < std::ssize(drawing_.handles); ++handle) {
    const double radius = handle_radius + (handle == active ? 1.5 : 0);
    painter.setPen(QPen(handle == active ? ink(*this, 1) : colour(), 2));
    painter.setBrush(handle == active ? colour() : Qt::white);
    painter.drawEllipse(pixel_of(handle), radius, radius);
  }
}

void HandleEditor::hover(int handle) {
  if (std::exchange(hovered_, handle) == handle) return;
  update();
  if (handle < 0) return unsetCursor();
  const auto& freedoms = drawing_.handles[handle].freedoms;
  setCursor(freedoms.size() > 1                   ? Qt::SizeAllCursor
            : freedoms[0].along == Qt::Horizontal ? Qt::SizeHorCursor
                                                  : Qt::SizeVerCursor);
}

// The handle's pixel along the freedom's axis, once `gait` has been given that value.
double HandleEditor::along(const Handle& handle, const Freedom& freedom, Gait& gait,
                           double value) const {
  gait.*freedom.field = value;
  const QPointF point = point_of(handle.place(gait));
  return freedom.along == Qt::Horizontal ? point.x() : point.y();
}

void HandleEditor::drag_to(QPointF point) {
  const Handle& handle = drawing_.handles[current_];
  EditedGait::Values values;
  for (const Freedom& freedom : handle.freedoms) {
    const Parameter& parameter = edited_.parameters().at(freedom.parameter);
    const double wanted = freedom.along == Qt::Horizontal ? point.x() : point.y();
    const double steps = steps_per_unit(parameter);
    Gait trial = edited_.gait();
    const auto miss = [&](double value) {
      return std::abs(along(handle, freedom, trial, value) - wanted);
    };
    // The value that brings the handle nearest to the pointer.
    double best = parameter.value;
    double least = miss(best) - 1e-6;
    for (long step = std::lround(std::ceil(parameter.minimum * steps));
         step <= std::lround(std::floor(parameter.maximum * steps)); ++step) {
      const double value = static_cast<double>(step) / steps;
      if (const double by = miss(value); by < least) std::tie(best, least) = std::pair(value, by);
    }
    values.emplace_back(freedom.parameter, best);
  }
  edited_.adjust(tr("Change the %1").arg(describe(current_, false)), values);
}

// `steps` are towards the right, or the bottom.
void HandleEditor::nudge(Qt::Orientation direction, double steps) {
  const Handle& handle = drawing_.handles[current_];
  const auto freedom = std::ranges::find(handle.freedoms, direction, &Freedom::along);
  if (freedom == handle.freedoms.end()) return;
  const Parameter& parameter = edited_.parameters().at(freedom->parameter);
  Gait trial = edited_.gait();
  const double at_most = along(handle, *freedom, trial, parameter.maximum);
  if (at_most < along(handle, *freedom, trial, parameter.minimum)) steps = -steps;
  const double scale = steps_per_unit(parameter);
  edited_.adjust(tr("Change the %1").arg(qt_text(parameter.label).toLower()),
                 {{parameter.name, (std::round(parameter.value * scale) + steps) / scale}});
}

void HandleEditor::mousePressEvent(QMouseEvent* event) {
  hover(handle_at(event->position()));
  if (event->button() != Qt::LeftButton || hovered_ < 0) return;
  current_ = hovered_;
  grab_offset_ = pixel_of(current_) - event->position();
}

void HandleEditor::mouseMoveEvent(QMouseEvent* event) {
  if (grab_offset_) return drag_to(event->position() + *grab_offset_);
  hover(handle_at(event->position()));
}

void HandleEditor::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  grab_offset_.reset();
  edited_.finish();
  fit_axes();
}

void HandleEditor::leaveEvent(QEvent* /*event*/) { hover(-1); }

void HandleEditor::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const double steps = event->modifiers() & Qt::ShiftModifier ? 10 : 1;
  if (key == Qt::Key_Escape && grab_offset_) {
    grab_offset_.reset();
    edited_.cancel();
  } else if (key == Qt::Key_Escape) {
    edited_.highlight(-1);
  } else if (key >= Qt::Key_Left && key <= Qt::Key_Down && edited_.exists()) {
    hover(-1);
    nudge(key == Qt::Key_Left || key == Qt::Key_Right ? Qt::Horizontal : Qt::Vertical,
          key == Qt::Key_Left || key == Qt::Key_Up ? -steps : steps);
  } else {
    QWidget::keyPressEvent(event);
  }
}

void HandleEditor::keyReleaseEvent(QKeyEvent* event) {
  if (!event->isAutoRepeat() && !grab_offset_) edited_.finish();
}

void HandleEditor::focusInEvent(QFocusEvent* event) {
  const int last = std::max(0, static_cast<int>(drawing_.handles.size()) - 1);
  if (event->reason() == Qt::TabFocusReason) current_ = 0;
  if (event->reason() == Qt::BacktabFocusReason) current_ = last;
  QWidget::focusInEvent(event);
}

bool HandleEditor::focusNextPrevChild(bool next) {
  const int handle = current_ + (next ? 1 : -1);
  if (handle < 0 || handle >= std::ssize(drawing_.handles)) {
    return QWidget::focusNextPrevChild(next);
  }
  current_ = handle;
  hover(-1);
  update();
  return true;
}

}  // namespace gaitsmith
