#include "widgets/arena/arena_figure.h"

#include <algorithm>
#include <cmath>

#include "core/simulation/arena_sensors.h"
#include "core/simulation/terrain.h"
#include "widgets/arena/arena_colours.h"
#include "widgets/arena/plan_handles.h"

namespace gaitsmith {
namespace {

constexpr int cylinder_sides = 32;

// Anticlockwise.
QPolygonF outline_of(const ArenaObject& object) {
  const double x = object.length / 2;
  const double y = object.width / 2;
  QPolygonF corners;
  if (object.is_square()) corners = {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
  for (int side = 0; side < cylinder_sides && !object.is_square(); ++side) {
    const double angle = 2 * pi * side / cylinder_sides;
    corners << x * QPointF(std::cos(angle), std::sin(angle));
  }
  return frame_of(object.pose).map(corners);
}

}  // namespace

osg::Vec3f ArenaFigure::local(const Vector3& point) const {
  return osg::Vec3d(point[0] - origin_[0], point[1] - origin_[1], point[2]);
}

void ArenaFigure::update(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                         const Look& look, const osg::Matrixd& view) {
  origin_ = now.body.placement.position;
  for (Batch* batch : {&patches_, &solids_, &lines_, &glows_, &signs_})
    batch->clear(1.3F * look.pixel);
  if (!look.arena) return;
  const std::optional<Collision> collision = shown_collision(past);
  for (const ArenaObject& object : look.arena->objects) {
    if (!object.is_solid()) {
      add_lamp(object, look.terrain, view);
    } else if (collision && collision->object == object.id) {
      add_obstacle(object, problem_colour(), look.terrain);
    } else {
      add_obstacle(object,
                   object.kind == ArenaObject::Kind::wall ? QColor(0xb4, 0xba, 0xc4)
                                                          : QColor(0xcf, 0xb9, 0x98),
                   look.terrain);
    }
  }
  if (look.layers.rays && now.sensed) add_rays(*now.sensed);
  if (collision) {
    add_ball(signs_, local(collision->point), 0.03, to_osg(Qt::white), view);
    add_ball(signs_, local(collision->point), 0.021, to_osg(problem_colour()), view);
  }
}

void ArenaFigure::add_obstacle(const ArenaObject& object, const QColor& colour,
                               const Terrain& terrain) {
  const QPolygonF outline = outline_of(object);
  const auto corner = [&](qsizetype number, double height) {
    const QPointF at = outline[number % outline.size()];
    return local({at.x(), at.y(), ground_height(terrain, at.x(), at.y()) + height});
  };
  const auto lit = [&](float light) {
    return osg::Vec4f(osg::Vec3f(colour.redF(), colour.greenF(), colour.blueF()) * light, 1);
  };
  const double top = obstacle_height * scale_;
  const osg::Vec3f shadow = on_ground(sun) * static_cast<float>(-top / sun.z());
  for (qsizetype i = 0; i < outline.size(); ++i) {
    const osg::Vec3f a = corner(i, 0);
    const osg::Vec3f b = corner(i + 1, 0);
    osg::Vec3f normal = (b - a) ^ osg::Z_AXIS;
    normal.normalize();
    solids_.add({a, b, corner(i + 1, top), a, corner(i + 1, top), corner(i, top)},
                lit(0.8F + 0.4F * (normal * sun)));
    solids_.add({corner(0, top), corner(i, top), corner(i + 1, top)}, lit(1.05F));
    if (normal * sun < 0)
      patches_.add({a, b, b + shadow, a, b + shadow, a + shadow}, {0, 0, 0, 0.16F});
  }
}

void ArenaFigure::add_lamp(const ArenaObject& lamp, const Terrain& terrain,
                           const osg::Matrixd& view) {
  const osg::Vec3f foot =
      local({lamp.pose.x, lamp.pose.y, ground_height(terrain, lamp.pose.x, lamp.pose.y)});
  const osg::Vec3f bulb = foot + osg::Vec3d(0, 0, lamp_height * scale_);
  for (const double radius : {0.3, 0.22, 0.14, 0.06}) {
    patches_.add_spot(foot, static_cast<float>(radius * scale_), to_osg(lamp_colour(), 0.12F));
  }
  lines_.add({foot, bulb}, to_osg(lamp_colour(), 0.6F));
  add_ball(glows_, bulb, 0.075, to_osg(lamp_colour(), 0.25F), view);
  add_ball(glows_, bulb, 0.048, to_osg(lamp_colour()), view);
  add_ball(glows_, bulb, 0.03, to_osg(lamp_colour().lighter(160)), view);
}

void ArenaFigure::add_rays(const ArenaReading& reading) {
  for (const std::optional<SensorRay>& beam : reading.beams) {
    if (beam)
      lines_.add({local(beam->from), local(beam->to)},
                 to_osg(lamp_colour(), beam->hit ? 0.35F : 0.9F));
  }
  for (int sensor = 0; sensor < std::ssize(reading.cones); ++sensor) {
    for (const SensorRay& ray : reading.cones[sensor]) {
      lines_.add({local(ray.from), local(ray.to)},
                 to_osg(infrared_colour(sensor), ray.hit ? 1 : 0.35F));
    }
  }
}

// A disc that faces the eye.
void ArenaFigure::add_ball(Batch& batch, const osg::Vec3f& centre, double radius,
                           const osg::Vec4f& colour, const osg::Matrixd& view) const {
  batch.add_disc(centre, osg::Matrixd::transform3x3(view, osg::Vec3d(radius * scale_, 0, 0)),
                 osg::Matrixd::transform3x3(view, osg::Vec3d(0, radius * scale_, 0)), colour,
                 colour);
}

}  // namespace gaitsmith
