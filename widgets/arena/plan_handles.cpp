#include "widgets/arena/plan_handles.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

using Role = PlanHandle::Role;

constexpr double knob_pixels = 18;  // beyond the object
constexpr double snap_angle = 15 * degree;

double angle_of(QPointF way, bool snap) {
  const double angle = std::atan2(way.y(), way.x());
  return snap ? std::round(angle / snap_angle) * snap_angle : angle;
}

double length_of(QPointF way) { return std::hypot(way.x(), way.y()); }

}  // namespace

QTransform frame_of(const GroundPose& pose) {
  return QTransform::fromTranslate(pose.x, pose.y).rotateRadians(pose.heading);
}

std::vector<PlanHandle> handles_of(const ArenaObject& object, double pixel) {
  const double x = object.length / 2;
  const double y = object.width / 2;
  switch (object.kind) {
    case ArenaObject::Kind::wall:
      return {{Role::end, {x, 0}}, {Role::end, {-x, 0}}};
    case ArenaObject::Kind::box:
      return {{Role::corner, {x, y}},
              {Role::corner, {-x, y}},
              {Role::corner, {-x, -y}},
              {Role::corner, {x, -y}},
              {Role::knob, {x + knob_pixels * pixel, 0}}};
    case ArenaObject::Kind::cylinder:
      return {{Role::rim, {x, 0}}};
    case ArenaObject::Kind::lamp:
      break;
  }
  return {};
}

ArenaObject dragged(ArenaObject object, const PlanHandle& handle, QPointF to, bool snap) {
  const QTransform frame = frame_of(object.pose);
  const QPointF opposite = frame.map(-handle.local);
  QPointF middle = place_of(object.pose);
  switch (handle.role) {
    case Role::middle:
      middle = to;
      break;
    case Role::knob:
      object.pose.heading = angle_of(to - middle, snap);
      break;
    case Role::rim:
      object.length = object.width = 2 * length_of(to - middle);
      break;
    case Role::end: {
      const double angle = angle_of(to - opposite, snap);
      object.length = length_of(to - opposite);
      object.pose.heading = handle.local.x() < 0 ? angle + pi : angle;
      middle = opposite + object.length / 2 * QPointF(std::cos(angle), std::sin(angle));
      break;
    }
    case Role::corner: {
      const QPointF sides = frame.inverted().map(to) + handle.local;
      object.length = std::abs(sides.x());
      object.width = std::abs(sides.y());
      middle = (to + opposite) / 2;
      break;
    }
  }
  object.pose.x = middle.x();
  object.pose.y = middle.y();
  return object;
}

}  // namespace gaitsmith
