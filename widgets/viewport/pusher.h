// Pushing the robot with the mouse, and the arrow that shows any push.
#pragma once

#include <QPointF>
#include <QRectF>
#include <optional>
#include <span>
#include <vector>

#include "core/robot/robot.h"

class QPainter;
class QPalette;

namespace gaitsmith {

class Orbit;
class Player;

// The force is level, and grows with the distance from the place that was grabbed to the pointer.
class Pusher {
 public:
  static constexpr double pixels_per_weight = 200;
  static constexpr double most_weights = 2;

  Pusher(Player& player, const Orbit& orbit) : player_(player), orbit_(orbit) {}

  // What the picture now shows: the body's centre, and eight corners for each part.
  void see(const Vector3& centre, std::span<const Vector3> corners);
  bool can_grab(QPointF pixel) const;

  bool holding() const { return grip_.has_value(); }
  void grab(QPointF pixel) { grip_ = pixel - centre_; }
  void pull(QPointF pixel);
  void let_go();

  // The push that acts in the frame at the cursor, if any, kept within `view`.
  void paint(QPainter& painter, const QRectF& view, const QPalette& palette) const;

 private:
  Player& player_;
  const Orbit& orbit_;
  QPointF centre_;
  std::vector<QRectF> parts_;
  std::optional<QPointF> grip_;  // from the centre
};

// A short push, for the keyboard. The direction is from the robot's heading, anticlockwise.
void shove(Player& player, double direction);

}  // namespace gaitsmith
