// The handles by which the selection is resized and turned in the plan. All places are in metres.
#pragma once

#include <QPointF>
#include <QTransform>
#include <vector>

#include "core/simulation/arena.h"

namespace gaitsmith {

struct PlanHandle {
  enum class Role { middle, corner, end, rim, knob };

  Role role = Role::middle;
  QPointF local;  // in the object's own frame

  bool turns() const { return role == Role::knob; }
};

inline QPointF place_of(const GroundPose& pose) { return {pose.x, pose.y}; }
QTransform frame_of(const GroundPose& pose);

// `pixel` is the length of one.
std::vector<PlanHandle> handles_of(const ArenaObject& object, double pixel);

// The object once that handle has been dragged to `to`. What lies opposite stays where it is. With
// `snap`, angles go in steps of 15°.
ArenaObject dragged(ArenaObject object, const PlanHandle& handle, QPointF to, bool snap);

}  // namespace gaitsmith
