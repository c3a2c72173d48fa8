// Several controllers, each walked alone in the same world.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "core/base/table.h"
#include "core/controllers/controller.h"
#include "core/simulation/walk_measures.h"
#include "core/simulation/world.h"

namespace gaitsmith {

struct Walker {
  std::string name;
  ControllerPtr controller;
};

struct ComparedWalk {
  std::string name;
  WalkMeasures measures;  // measure_list gives the same rows for each
  Table path;             // time, x, y, z, roll, pitch and yaw; at most 5,000 rows
};

// They run in parallel, and come back in the order given. When stopped, each is as far as it got.
std::vector<ComparedWalk> compare_walks(const RobotPtr& robot, const std::vector<Walker>& walkers,
                                        const World& world, double seconds,
                                        const std::stop_token& stop = {});

// A row for each walker: its `name`, then each measure.
std::string comparison_csv(const std::vector<ComparedWalk>& walks);
// A row for each walker and moment.
std::string paths_csv(const std::vector<ComparedWalk>& walks);

}  // namespace gaitsmith
