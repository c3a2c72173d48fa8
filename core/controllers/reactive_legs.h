// Finds, from a robot's geometry, the joints that reactive neural control moves.
#pragma once

#include <array>
#include <vector>

#include "core/robot/robot.h"

namespace gaitsmith {

struct JointRole {
  int joint = 0;    // among all the robot's
  double sign = 1;  // of the turn that moves the foot forward, up or outward
};

struct ReactiveLeg {
  std::array<JointRole, 3> roles;  // swing, lift and reach: the paper's TC, CTr and FTi
  bool left = false;
  bool front = false;
  bool first_group = false;  // with the right front leg; the others step half a cycle later
  double place = 0;          // from 1 for the foremost leg of its side to -1 for the hindmost
  double heading = 0;        // of the standing leg, forward of straight sideways
};

// Throws Error if a leg lacks one of the roles, or the legs are not in two or more pairs.
std::vector<ReactiveLeg> reactive_legs(const Robot& robot);

}  // namespace gaitsmith
