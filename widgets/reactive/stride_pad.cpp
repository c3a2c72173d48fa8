#include "widgets/reactive/stride_pad.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double knob_radius = 6;
constexpr double notches = 50;  // from the middle to an edge

}  // namespace

StridePad::StridePad(QWidget* parent) : QWidget(parent) {
  setObjectName("stride_pad");
  setAccessibleName(tr("The plane of I4 and I5"));
  setToolTip(
      tip_text(tr("Drag the knob, or use the arrow keys. I4 drives the left legs and I5 the "
                  "right. Strides shorten only near the two axes; in the middle it marches.")));
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::CrossCursor);
}

QRectF StridePad::plane() const {
  const double line = fontMetrics().height();
  const QRectF room =
      QRectF(rect()).adjusted(1.5 * line, knob_radius + 1, -knob_radius - 1, -line - 4);
  const double side = std::min(room.width(), room.height());
  return {room.center().x() - side / 2, room.top(), side, side};
}

QPointF StridePad::pixel_of(QPointF point) const {
  const QRectF area = plane();
  return area.center() + QPointF(point.x() * area.width(), -point.y() * area.height()) / 2;
}

void StridePad::set_point(QPointF point) {
  if (std::exchange(point_, point) != point) update();
}

void StridePad::move_to(QPointF point) {
  const auto notch = [](double value) {
    return std::round(std::clamp(value, -1.0, 1.0) * notches) / notches;
  };
  set_point({notch(point.x()), notch(point.y())});
  Q_EMIT moved(point_);
}

void StridePad::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QRectF area = plane();
  const QColor paper = palette().base().color();
  const QColor quiet = palette().placeholderText().color();
  const auto tint = [&](double share) { return mixed(paper, palette().text().color(), share); };
  painter.fillRect(area, paper);
  for (const double sign : {-1.0, 1.0}) {
    painter.fillRect(QRectF(area.center(), pixel_of({sign, -sign})).normalized(), tint(0.06));
  }
  painter.setPen(tint(0.25));
  painter.drawRect(area);
  painter.drawLine(pixel_of({-1, 0}), pixel_of({1, 0}));
  painter.drawLine(pixel_of({0, -1}), pixel_of({0, 1}));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(tint(0.25), 1, Qt::DashLine));
  painter.drawLine(area.bottomLeft(), area.topRight());

  const auto write = [&](QPointF pixel, const QString& text) {
    painter.drawText(QRectF(pixel, QSizeF()), Qt::AlignCenter | Qt::TextDontClip, text);
  };
  painter.setPen(palette().text().color());
  write(pixel_of({-0.5, -0.5}), tr("Forward"));
  write(pixel_of({0.5, 0.5}), tr("Backward"));
  write(pixel_of({-0.5, 0.5}), tr("Turn right"));
  write(pixel_of({0.5, -0.5}), tr("Turn left"));
  painter.setPen(quiet);
  const double line = fontMetrics().height();
  for (const double at : {-0.92, 0.0, 0.92}) {
    const QString end = at < 0 ? "−1" : "1";
    write({pixel_of({at, 0}).x(), area.bottom() + 0.5 * line + 3}, at == 0 ? "I4" : end);
    write({area.left() - 0.9 * line, pixel_of({0, at}).y()}, at == 0 ? "I5" : end);
  }

  const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
  painter.setPen(QPen(hasFocus() ? palette().text().color() : paper, 1.5));
  painter.setBrush(accent);
  painter.drawEllipse(pixel_of(point_), knob_radius, knob_radius);
}

void StridePad::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void StridePad::mouseMoveEvent(QMouseEvent* event) {
  if (!(event->buttons() & Qt::LeftButton)) return;
  const QRectF area = plane();
  const QPointF offset = event->position() - area.center();
  move_to({2 * offset.x() / area.width(), -2 * offset.y() / area.height()});
}

void StridePad::keyPressEvent(QKeyEvent* event) {
  const auto is = [&](Qt::Key key) { return event->key() == key ? 1 : 0; };
  const QPointF step(is(Qt::Key_Right) - is(Qt::Key_Left), is(Qt::Key_Up) - is(Qt::Key_Down));
  if (step.isNull()) return QWidget::keyPressEvent(event);
  move_to(point_ + step / 10);
}

}  // namespace gaitsmith
