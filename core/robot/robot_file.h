// A robot's description as JSON, the same in models/ and in a project file.
#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/robot/robot.h"

namespace gaitsmith {

Robot read_robot(const JsonNode& node);
Json robot_json(const Robot& robot);

std::vector<std::string> built_in_robots();
RobotPtr built_in_robot(const std::string& name);

}  // namespace gaitsmith
