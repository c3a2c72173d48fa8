// A designed gait: when each foot is down, and the path that it follows.
#pragma once

#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/robot/robot.h"

namespace gaitsmith {

struct Footfall {
  double phase = 0;  // when in the cycle the foot lands, from 0 to 1
  double duty = 0;   // the share of the cycle that it then stays down

  bool operator==(const Footfall&) const = default;
};

struct Gait {
  std::vector<Footfall> footfalls;  // one for each leg
  double period = 0;
  double stride = 0;  // how far the body moves in a cycle; a foot sweeps stride * duty under it
  double lift = 0;
  double body_height = 0;   // of the body's origin above the ground
  double stance_width = 0;  // between the left and the right feet
  double foot_shift = 0;    // moves every foot's path forwards
  double peak = 0.5;        // when in the swing the foot is highest
  double fullness = 0;      // 0 is a pointed swing, 1 a flat-topped one

  bool operator==(const Gait&) const = default;
};

// The fields above by their own names, with ranges that suit the robot. Also `gait`, the choice of
// pattern; `duty`, for all legs at once; and `LEG_phase` and `LEG_duty` for each leg.
Parameters gait_parameters(const Robot& robot, const Gait& gait);

// `gait` with whatever `edited` changes in gait_parameters(robot, gait).
Gait edit_gait(const Robot& robot, const Gait& gait, const Parameters& edited);

struct FootOffset {
  double forward = 0;
  double up = 0;
};

// Where a foot is, from the middle of its stance, `since_landing` cycles after it landed, when the
// robot walks straight ahead.
FootOffset foot_offset(const Gait& gait, int leg, double since_landing);

}  // namespace gaitsmith
