// The robot in MuJoCo's format.
#pragma once

#include <string>

#include "core/robot/robot.h"

namespace gaitsmith {

inline constexpr int most_contacts = 32;

// The links with their masses and joints, numbered in the robot's order after the world. Each has
// one geom, only so that a contact can name it. No name of the user's goes in.
std::string mjcf_of(const Robot& robot);

}  // namespace gaitsmith
