#include "core/analysis/robustness.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "core/base/error.h"
#include "core/optimize/dice.h"
#include "core/simulation/rollout.h"
#include "core/simulation/run.h"

namespace gaitsmith {
namespace {

// The trials at one level.
struct Batch {
  std::optional<double> bump_height, push;  // in place of the standard trial's
  int done = 0, passed = 0, upright = 0;
};

// Every batch has the same seeds, so that the curves show the levels and not the luck.
Conditions trial_of(const Robot& robot, const Batch& batch, std::uint32_t seed, int trial) {
  Conditions conditions = standard_trial(robot, Dice(seed, trial).bits());
  if (batch.bump_height) conditions.terrain.height = *batch.bump_height;
  if (batch.push) conditions.pushes.least = conditions.pushes.most = *batch.push;
  return conditions;
}

}  // namespace

Robustness robustness(const RobotPtr& robot, const ControllerPtr& controller,
                      const RobustnessOptions& options, const std::stop_token& stop,
                      const std::function<void(double)>& progress) {
  if (!drives(*controller, *robot)) {
    throw Error("robustness", "It drives none of the robot's joints.",
                "Bind the recording to the robot first.");
  }
  std::vector<Batch> batches(1);
  for (int level = 0; level < options.levels; ++level) {
    const double share = 1.0 * level / std::max(1, options.levels - 1);
    batches.push_back({.bump_height = share * options.highest_bump});
    batches.push_back({.push = share * options.hardest_push * standard_pushes(*robot).most});
  }

  Robustness result{
      .bumps = {{{"bump_height", Unit::metre}, {"passed", Unit::share}, {"upright", Unit::share}}},
      .pushes = {{{"push", Unit::newton}, {"passed", Unit::share}, {"upright", Unit::share}}}};
  tbb::enumerable_thread_specific<Rollout> rollouts(robot);
  std::mutex counting;
  const int total = static_cast<int>(batches.size()) * options.trials;
  int done = 0;
  tbb::parallel_for(0, total, [&](int job) {
    if (stop.stop_requested()) return;
    Batch& batch = batches[job / options.trials];
    const WalkMeasures walk = rollouts.local().run(
        controller, trial_of(*robot, batch, options.seed, job % options.trials), stop);
    if (stop.stop_requested()) return;
    const std::scoped_lock lock(counting);
    ++batch.done;
    batch.passed += is_real_walk(walk) ? 1 : 0;
    batch.upright += walk.fell ? 0 : 1;
    result.blow_ups += walk.blew_up ? 1 : 0;
    if (progress) progress(1.0 * ++done / total);
  });

  for (const Batch& batch : batches) {
    const double count = batch.done == options.trials ? batch.done : NAN;
    const double passed = batch.passed / count;
    const double upright = batch.upright / count;
    if (const auto level = batch.push ? batch.push : batch.bump_height) {
      std::vector<Column>& columns = (batch.push ? result.pushes : result.bumps).columns;
      columns[0].values.push_back(*level);
      columns[1].values.push_back(passed);
      columns[2].values.push_back(upright);
    } else {
      result.passed = passed;
      result.upright = upright;
    }
  }
  return result;
}

}  // namespace gaitsmith
