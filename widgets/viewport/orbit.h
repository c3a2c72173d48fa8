// The camera: it circles a point near the robot, at a distance that frames a robot of any size.
#pragma once

#include <QPointF>
#include <QSizeF>
#include <optional>
#include <vector>

#include "core/robot/robot.h"
#include "core/simulation/world.h"

namespace gaitsmith {

enum class StandardView { three_quarter, side, front, behind, top };

class Orbit {
 public:
  static constexpr double field_of_view = 24;  // degrees, from the bottom of the view to its top

  // `outline` is points of the standing robot, from the ground under its origin.
  void frame(std::vector<Vector3> outline);
  // The camera follows it up and down, and stays above it.
  void set_terrain(const Terrain& terrain) { terrain_ = terrain; }
  // In an arena the standard views stand further back.
  void set_wide(bool wide) { wide_ = wide; }
  void resize(QSizeF pixels) { pixels_ = pixels; }

  // Looks at the robot from that side of it, and forgets the pan and the zoom.
  void show(StandardView view, const Placement& body);
  void follow(const Placement& body);

  // Each takes the pixels that the pointer has moved.
  void turn(QPointF drag);
  void pan(QPointF drag);
  void zoom(double factor);

  Vector3 target() const;
  Vector3 eye() const;
  double distance() const;
  // Of the circle about the target in which the ground is drawn.
  double ground_radius() const { return 0.85 * distance(); }
  QPointF pixel_of(const Vector3& point) const;
  // Where the line of sight through a pixel comes down to that height, if it does.
  std::optional<Vector3> point_at(QPointF pixel, double height) const;
  // Between a direction along the ground, from the world's x, and one of unit length in the
  // picture.
  double direction_of(QPointF drag) const;
  QPointF drag_of(double direction) const;
  double aspect() const { return pixels_.width() / pixels_.height(); }

 private:
  double foreshortening() const;

  std::vector<Vector3> outline_;
  Terrain terrain_;
  QSizeF pixels_{1, 1};
  StandardView view_ = StandardView::three_quarter;
  double azimuth_ = 0;  // of the eye, from the world's x
  double elevation_ = 0;
  double zoom_ = 1;
  bool wide_ = false;
  double aim_ = 0;    // above the ground
  double span_ = 0;   // of the robot
  Vector3 anchor_{};  // what it follows, on the ground
  Vector3 pan_{};     // the target, from the anchor
};

}  // namespace gaitsmith
