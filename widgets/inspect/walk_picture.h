// How a controller walks, ready to be shown.
#pragma once

#include "core/analysis/settled_cycle.h"
#include "widgets/plots/plot.h"

namespace gaitsmith {

struct WalkPicture {
  double period = 0;
  std::vector<std::vector<Interval>> stances;  // for each leg, all that reach into the cycle, in s
  Plot foot_paths;                             // from the side, as each hip sees its foot
  QString measures;                            // one on each line
};

// For a worker thread. Throws Error if the controller drives none of the robot's joints.
WalkPicture walk_picture(const SettledCycle& settled, const RobotPtr& robot);

}  // namespace gaitsmith
