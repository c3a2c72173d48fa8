#include "widgets/arena/arena_mover.h"

#include <QLineF>
#include <algorithm>
#include <cmath>

#include "core/simulation/arena_obstacles.h"
#include "core/simulation/terrain.h"
#include "widgets/arena/arena_editor.h"
#include "widgets/arena/arena_figure.h"
#include "widgets/viewport/orbit.h"

namespace gaitsmith {
namespace {

using Point = Obstacle::Point;

constexpr double bulb_pixels = 16;

Point flat(const Vector3& point) { return {point[0], point[1]}; }

}  // namespace

std::optional<ArenaMover::Grip> ArenaMover::grip_at(QPointF pixel, const Look& look) const {
  if (!look.arena) return std::nullopt;
  std::optional<Grip> nearest;
  for (const ArenaObject& object : look.arena->objects) {
    const double ground = ground_height(look.terrain, object.pose.x, object.pose.y);
    if (!object.is_solid()) {
      const Vector3 bulb{object.pose.x, object.pose.y,
                         ground + ArenaFigure::lamp_height * editor_.scale()};
      const std::optional<Vector3> point = orbit_.point_at(pixel, bulb[2]);
      if (point && QLineF(orbit_.pixel_of(bulb), pixel).length() < bulb_pixels)
        return Grip{object, *point};
      continue;
    }
    // The line of sight, from the height of the obstacle's top down to the ground.
    const Vector3 top =
        orbit_.point_at(pixel, ground + ArenaFigure::obstacle_height * editor_.scale())
            .value_or(orbit_.eye());
    const std::optional<Vector3> bottom = orbit_.point_at(pixel, ground);
    if (!bottom) continue;
    const Point way = flat(*bottom) - flat(top);
    const double share =
        Obstacle(object).cast(flat(top), way.normalized(), way.norm()) / way.norm();
    const Point hit = flat(top) + share * way;
    const double height = std::lerp(top[2], ground, share);
    if (share < 1 && (!nearest || height > nearest->point[2]))
      nearest = {object, {hit.x(), hit.y(), height}};
  }
  return nearest;
}

void ArenaMover::grab(QPointF pixel, const Look& look) {
  grip_ = grip_at(pixel, look);
  if (grip_) editor_.finish();
}

void ArenaMover::pull(QPointF pixel) {
  if (!grip_) return;
  const std::optional<Vector3> point = orbit_.point_at(pixel, grip_->point[2]);
  if (!point) return;
  ArenaObject moved = grip_->object;
  moved.pose.x += (*point)[0] - grip_->point[0];
  moved.pose.y += (*point)[1] - grip_->point[1];
  editor_.change(QObject::tr("Move"), moved);
}

void ArenaMover::let_go() {
  if (std::exchange(grip_, std::nullopt)) editor_.finish();
}

}  // namespace gaitsmith
