// The named footfall patterns, and gaits that suit a robot.
#pragma once

#include <string>
#include <vector>

#include "core/gait/gait.h"

namespace gaitsmith {

// Those that fit the robot's number of legs. The first is its default.
std::vector<std::string> pattern_names(const Robot& robot);

// Throws Error if the pattern is not among pattern_names(robot).
std::vector<Footfall> pattern_footfalls(const Robot& robot, const std::string& pattern);

// Empty if the footfalls are the user's own.
std::string pattern_of(const Robot& robot, const Gait& gait);

// The pattern with a period, stride, lift and stance that the robot can follow.
Gait preset_gait(const Robot& robot, const std::string& pattern);

// A period for the gait's other values that leaves the servos some speed to spare.
double easy_period(const Robot& robot, const Gait& gait);

}  // namespace gaitsmith
