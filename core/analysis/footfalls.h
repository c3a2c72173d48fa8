// How any controller walks, seen from the feet of the kinematic robot.
#pragma once

#include <optional>
#include <vector>

#include "core/analysis/settled_cycle.h"

namespace gaitsmith {

struct StanceSpan {
  double landing = 0;  // a phase, from 0 to 1
  double length = 0;   // in cycles; it may run on past the end of the cycle
};

struct LegSteps {
  std::vector<StanceSpan> stances;  // none if the foot never touches the ground
  double duty = 0;                  // their sum
  double phase = 0;                 // when the longest begins
};

// Phase 0 is time 0 of the settled cycle. Moments are known to one step of the controller.
struct Footfalls {
  double period = 0;  // the settled cycle's duration
  std::vector<LegSteps> legs;
  double speed = 0;              // forwards
  double sideways_speed = 0;     // to the left
  double turn_rate = 0;          // to the left
  bool dynamic = false;          // under three feet are down at some moment
  std::optional<double> margin;  // the least, while three or more are down
  // `time`, then for each leg LEG_x, LEG_y and LEG_z, the centre of its foot in the body's frame,
  // and LEG_down, 0 or 1. The last row closes the cycle.
  Table paths;
};

// Throws Error if the controller drives none of the robot's joints.
Footfalls footfall_diagram(const SettledCycle& settled, const RobotPtr& robot);

// The stretches in which a foot is down, from even samples of one cycle that begin at phase 0.
LegSteps leg_steps(const std::vector<bool>& down);

}  // namespace gaitsmith
