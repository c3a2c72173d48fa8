// An arena as JSON, the same in models/arenas/ and in a project file.
#pragma once

#include "core/simulation/arena.h"

namespace gaitsmith {

// Sensor values that it leaves out suit the robot.
Arena read_arena(const JsonNode& node, const Robot& robot);
Json arena_json(const Arena& arena);

}  // namespace gaitsmith
