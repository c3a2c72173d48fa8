// Dragging the arena's objects in the 3D view.
#pragma once

#include <QPointF>
#include <optional>

#include "core/simulation/arena.h"

namespace gaitsmith {

class ArenaEditor;
class Orbit;
struct Look;

class ArenaMover {
 public:
  ArenaMover(ArenaEditor& editor, const Orbit& orbit) : editor_(editor), orbit_(orbit) {}

  bool can_grab(QPointF pixel, const Look& look) const { return grip_at(pixel, look).has_value(); }
  bool holding() const { return grip_.has_value(); }
  void grab(QPointF pixel, const Look& look);
  void pull(QPointF pixel);
  void let_go();

 private:
  struct Grip {
    ArenaObject object;
    Vector3 point;  // which stays under the pointer, at its height
  };

  std::optional<Grip> grip_at(QPointF pixel, const Look& look) const;

  ArenaEditor& editor_;
  const Orbit& orbit_;
  std::optional<Grip> grip_;
};

}  // namespace gaitsmith
