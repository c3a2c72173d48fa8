#include "widgets/viewport/pusher.h"

#include <QPainter>
#include <QPalette>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "widgets/document/player.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"

namespace gaitsmith {
namespace {

constexpr double shove_weights = 0.5;
constexpr double shove_time = 0.2;  // s
constexpr double reach = 3;         // pixels beside a part that still count as on it

void paint_arrow(QPainter& painter, QPointF from, QPointF along, const QColor& outline) {
  const double length = std::hypot(along.x(), along.y());
  const double head = std::min(16.0, 0.6 * length);
  const double neck = length - head;
  painter.save();
  painter.translate(from);
  painter.rotate(std::atan2(along.y(), along.x()) / degree);
  painter.setPen(QPen(outline, 1));
  painter.setBrush(force_colour());
  painter.drawPolygon(
      QPolygonF({{0, -3}, {neck, -3}, {neck, -9}, {length, 0}, {neck, 9}, {neck, 3}, {0, 3}}));
  painter.drawEllipse(QPointF(), 5, 5);
  painter.restore();
}

}  // namespace

void Pusher::see(const Vector3& centre, std::span<const Vector3> corners) {
  centre_ = orbit_.pixel_of(centre);
  parts_.clear();
  for (const auto box : corners | std::views::chunk(8)) {
    QPolygonF pixels;
    for (const Vector3& corner : box) pixels << orbit_.pixel_of(corner);
    parts_.push_back(pixels.boundingRect().adjusted(-reach, -reach, reach, reach));
  }
}

bool Pusher::can_grab(QPointF pixel) const {
  return player_.world().physics &&
         std::ranges::any_of(parts_, [&](const QRectF& part) { return part.contains(pixel); });
}

void Pusher::pull(QPointF pixel) {
  const QPointF drag = (pixel - centre_ - grip_.value_or(pixel - centre_)) / pixels_per_weight;
  const double size = std::min(std::hypot(drag.x(), drag.y()), most_weights);
  const double force = size * weight_of(*player_.robot());
  const double direction = orbit_.direction_of(drag);
  player_.push({force * std::cos(direction), force * std::sin(direction), 0});
}

void Pusher::let_go() {
  if (std::exchange(grip_, std::nullopt)) player_.push({});
}

void Pusher::paint(QPainter& painter, const QRectF& view, const QPalette& palette) const {
  const FramePtr frame = player_.frame();
  const Vector3 push = frame->body.dynamics ? frame->body.dynamics->push : Vector3();
  const double force = std::hypot(push[0], push[1]);
  if (force == 0) return;
  const double weights = force / weight_of(*player_.robot());
  const QPointF from = centre_ + grip_.value_or(QPointF());
  const QPointF along = orbit_.drag_of(std::atan2(push[1], push[0])) * weights * pixels_per_weight;
  painter.setRenderHint(QPainter::Antialiasing);
  paint_arrow(painter, from, along, palette.color(QPalette::Base));

  const QString text = QObject::tr("%1 N, %2% of its weight")
                           .arg(force, 0, 'f', force < 1 ? 2 : 1)
                           .arg(qRound(100 * weights));
  QRectF label({}, painter.fontMetrics().size(0, text) + QSize(14, 6));
  label.moveCenter(from + along + QPointF(0, along.y() > 0 ? 32 : -24));
  label.moveTo(std::max(std::min(label.x(), view.right() - label.width()), view.left()),
               std::max(std::min(label.y(), view.bottom() - label.height()), view.top()));
  painter.setPen(force_colour());
  painter.setBrush(palette.window());
  painter.drawRoundedRect(label, 4, 4);
  painter.setPen(palette.color(QPalette::Text));
  painter.drawText(label, Qt::AlignCenter, text);
}

void shove(Player& player, double direction) {
  const double angle = player.frame()->body.placement.rotation[2] + direction;
  const double force = shove_weights * weight_of(*player.robot());
  player.push({force * std::cos(angle), force * std::sin(angle), 0}, shove_time);
}

}  // namespace gaitsmith
