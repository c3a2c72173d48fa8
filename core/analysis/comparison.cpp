#include "core/analysis/comparison.h"

#include <cmath>

#include <oneapi/tbb/parallel_for.h>

#include "core/base/text_table.h"
#include "core/simulation/walk.h"

namespace gaitsmith {
namespace {

constexpr long most_rows = 5000;

ComparedWalk walk_one(const RobotPtr& robot, const Walker& walker, const World& world,
                      double seconds, const std::stop_token& stop) {
  Run run(robot, walker.controller, world);
  WalkMeter meter(run);
  Table path{pose_columns({})};
  const long steps = steps_lasting(seconds, walker.controller->shape().step);
  const long stride = (steps + most_rows - 1) / most_rows;
  for (long left = steps - 1; left >= 0 && !stop.stop_requested(); --left) {
    const Frame& frame = meter.step(run);
    if (left % stride == 0) log_pose(path, frame, {});
  }
  return {walker.name, meter.measures(), std::move(path)};
}

}  // namespace

std::vector<ComparedWalk> compare_walks(const RobotPtr& robot, const std::vector<Walker>& walkers,
                                        const World& world, double seconds,
                                        const std::stop_token& stop) {
  std::vector<ComparedWalk> walks(walkers.size());
  tbb::parallel_for(0UZ, walkers.size(), [&](std::size_t i) {
    walks[i] = walk_one(robot, walkers[i], world, seconds, stop);
  });
  return walks;
}

std::string comparison_csv(const std::vector<ComparedWalk>& walks) {
  std::string text;
  for (const ComparedWalk& walk : walks) {
    Table row;
    for (const Measure& measure : measure_list(walk.measures)) {
      row.columns.push_back({measure.name, measure.unit, {measure.value}});
    }
    append_table(text, "name", csv_field(walk.name), row);
  }
  return text;
}

std::string paths_csv(const std::vector<ComparedWalk>& walks) {
  std::string text;
  for (const ComparedWalk& walk : walks)
    append_table(text, "name", csv_field(walk.name), walk.path);
  return text;
}

}  // namespace gaitsmith
