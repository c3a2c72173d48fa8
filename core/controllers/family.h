// The families of controllers.
#pragma once

#include <string>
#include <vector>

#include "core/controllers/controller.h"

namespace gaitsmith {

struct Family {
  std::string kind;      // "matsuoka"
  std::string label;     // "Matsuoka CPG"
  bool is_gait = false;  // listed under Gaits, and not under Controllers
  // Throws Error on anything that `save` could not have written.
  ControllerPtr (*load)(const JsonNode& saved, const RobotPtr& robot) = nullptr;
  // One with default parameters, for `add --kind`; null if it can only be designed or trained.
  ControllerPtr (*make)(const RobotPtr& robot) = nullptr;
};

const std::vector<Family>& families();

// Null if there is no such kind.
const Family* find_family(const std::string& kind);

}  // namespace gaitsmith
