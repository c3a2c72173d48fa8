// What a run in an arena came to. It judges by the body's motion, whatever the controller is.
#pragma once

#include <deque>
#include <optional>

#include "core/simulation/arena.h"
#include "core/simulation/run.h"

namespace gaitsmith {

struct ArenaMeasures {
  int collisions = 0;                   // touches less than two seconds apart are one
  std::optional<double> lamp_distance;  // from the body to the nearest lamp
  // The time since which it has stood, if that is at least two seconds. Marching on the spot
  // counts.
  std::optional<double> stopped_at;
  bool at_lamp = false;  // it has stopped within 0.8 m of a lamp, for the hexapod
  // For how long it has stayed within 0.3 m of one place, and not at a lamp, if that is 20 s or
  // more. A robot that is trapped rocks back and forth, and so has not stopped.
  std::optional<double> stuck_for;
};

class ArenaMeter {
 public:
  explicit ArenaMeter(const Robot& robot) : scale_(arena_scale(robot)) {}

  // Each frame, in order.
  void add(const Frame& frame);
  ArenaMeasures measures(const Arena& arena) const;

 private:
  struct Sample {
    double time = 0;
    GroundPose pose;
  };

  double scale_;
  int collisions_ = 0;
  std::optional<double> touched_at_, stopped_at_;
  Sample now_;
  std::optional<Sample> haunt_;  // where and when it came to the place that it is still near
  std::deque<Sample> samples_;   // of the last two seconds
};

}  // namespace gaitsmith
