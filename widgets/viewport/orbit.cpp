#include "widgets/viewport/orbit.h"

#include <QRectF>
#include <algorithm>
#include <cmath>
#include <utility>

#include <osg/Vec3d>

#include "core/base/unit.h"
#include "core/simulation/terrain.h"

namespace gaitsmith {
namespace {

constexpr double steepest = 89.9 * degree;
constexpr double turn_per_pixel = 0.4 * degree;
constexpr double filled_share = 0.89;  // of the view's height or width, by the standing robot
constexpr double wide_zoom = 0.22;
constexpr int level_samples = 96;
const double slope = std::tan(Orbit::field_of_view * degree / 2);

// The azimuth from the robot's heading, and the elevation. It walks to the right in the side views.
std::pair<double, double> angles_of(StandardView view) {
  switch (view) {
    case StandardView::three_quarter:
      return {-52 * degree, 23 * degree};
    case StandardView::side:
      return {-90 * degree, 4 * degree};
    case StandardView::front:
      return {0, 6 * degree};
    case StandardView::behind:
      return {pi, 25 * degree};
    case StandardView::top:
      return {-90 * degree, steepest};
  }
  std::unreachable();
}

double elevation_of(const Vector3& eye, const Vector3& target) {
  return std::atan2(eye[2] - target[2], std::hypot(eye[0] - target[0], eye[1] - target[1]));
}

struct Directions {
  Directions(double azimuth, double elevation)
      : back(std::cos(azimuth) * std::cos(elevation), std::sin(azimuth) * std::cos(elevation),
             std::sin(elevation)),
        right(-std::sin(azimuth), std::cos(azimuth), 0),
        up(back ^ right) {}

  osg::Vec3d back, right, up;
};

}  // namespace

void Orbit::frame(std::vector<Vector3> outline) {
  outline_ = std::move(outline);
  double height = 0;
  span_ = 0;
  for (const Vector3& point : outline_) {
    height = std::max(height, point[2]);
    span_ = std::max(span_, 2 * std::hypot(point[0], point[1]));
  }
  aim_ = 0.27 * height;
}

void Orbit::show(StandardView view, const Placement& body) {
  view_ = view;
  std::tie(azimuth_, elevation_) = angles_of(view);
  azimuth_ += body.rotation[2];
  zoom_ = wide_ ? wide_zoom : 1;
  // From above the obstacles, and nearly as the plan lies.
  if (wide_ && view == StandardView::three_quarter) {
    azimuth_ = -80 * degree;
    elevation_ = 36 * degree;
  }
  pan_ = {};
  follow(body);
}

void Orbit::follow(const Placement& body) {
  const auto [x, y, z] = body.position;
  // The mean along the robot, so that it glides over bumps and up steps.
  double level = 0;
  for (int i = 0; i < level_samples; ++i) {
    level +=
        ground_height(terrain_, x + span_ * ((i + 0.5) / level_samples - 0.5), y) / level_samples;
  }
  anchor_ = {x, y, level};
}

void Orbit::turn(QPointF drag) {
  azimuth_ -= drag.x() * turn_per_pixel;
  elevation_ = std::clamp(elevation_ + drag.y() * turn_per_pixel, 1 * degree, steepest);
}

void Orbit::pan(QPointF drag) {
  const Directions to(azimuth_, elevation_);
  const double metres_per_pixel = 2 * distance() * slope / pixels_.height();
  const osg::Vec3d shift = (to.up * drag.y() - to.right * drag.x()) * metres_per_pixel;
  for (int axis = 0; axis < 3; ++axis) pan_[axis] += shift[axis];
  // A target under the ground slides along the line of sight to it, which keeps the eye above.
  if (const double depth = -aim_ - pan_[2]; depth > 0) {
    for (int axis = 0; axis < 3; ++axis) pan_[axis] += to.back[axis] * depth / to.back.z();
  }
}

void Orbit::zoom(double factor) { zoom_ = std::clamp(zoom_ * factor, 0.04, 5.0); }

Vector3 Orbit::target() const {
  return {anchor_[0] + pan_[0], anchor_[1] + pan_[1], anchor_[2] + aim_ + pan_[2]};
}

Vector3 Orbit::eye() const {
  const osg::Vec3d back = Directions(azimuth_, elevation_).back * distance();
  const Vector3 from = target();
  const double x = from[0] + back.x();
  const double y = from[1] + back.y();
  return {x, y,
          std::max(from[2] + back.z(), ground_height(terrain_, x, y) + 0.015 * back.length())};
}

QPointF Orbit::pixel_of(const Vector3& point) const {
  const auto [x, y, z] = eye();
  const Directions to(azimuth_, elevation_of({x, y, z}, target()));
  const osg::Vec3d offset(point[0] - x, point[1] - y, point[2] - z);
  const double scale = pixels_.height() / (2 * slope * std::max(-(offset * to.back), 1e-6));
  return {pixels_.width() / 2 + scale * (offset * to.right),
          pixels_.height() / 2 - scale * (offset * to.up)};
}

std::optional<Vector3> Orbit::point_at(QPointF pixel, double height) const {
  const auto [x, y, z] = eye();
  const Directions to(azimuth_, elevation_of({x, y, z}, target()));
  const QPointF offset = (pixel - QRectF({}, pixels_).center()) * 2 * slope / pixels_.height();
  const osg::Vec3d sight = to.right * offset.x() - to.up * offset.y() - to.back;
  if (sight.z() > -0.02 || height >= z) return std::nullopt;
  const double far = (height - z) / sight.z();
  return Vector3{x + far * sight.x(), y + far * sight.y(), height};
}

// Limited, or in a level view the least slant of a drag would point along the line of sight.
double Orbit::foreshortening() const { return std::max(std::sin(elevation_), 0.35); }

double Orbit::direction_of(QPointF drag) const {
  return azimuth_ + std::atan2(drag.x(), drag.y() / foreshortening());
}

QPointF Orbit::drag_of(double direction) const {
  const QPointF drag(std::sin(direction - azimuth_),
                     std::cos(direction - azimuth_) * foreshortening());
  return drag / std::hypot(drag.x(), drag.y());
}

double Orbit::distance() const {
  // It fits the standard view, so that turning the camera does not move it in and out.
  const auto [azimuth, elevation] = angles_of(view_);
  const Directions to(azimuth, elevation);
  double fitting = 1e-3;
  for (const Vector3& point : outline_) {
    const osg::Vec3d offset(point[0], point[1], point[2] - aim_);
    const double across = std::max(
        {std::abs(offset * to.up), 0.4 * offset.length(), std::abs(offset * to.right) / aspect()});
    fitting = std::max(fitting, offset * to.back + across / (slope * filled_share));
  }
  return fitting / zoom_;
}

}  // namespace gaitsmith
