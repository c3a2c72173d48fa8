#include "core/simulation/arena_trials.h"

#include <cmath>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "core/simulation/arena_meter.h"
#include "core/simulation/arena_scenes.h"

namespace gaitsmith {
namespace {

constexpr double time_to_lamp = 300;   // s
constexpr double time_at_lamp = 30;    // s
constexpr double time_to_leave = 120;  // s
constexpr double way_out = 2;          // m

// It fails if it moves off again, even if it then comes back.
ArenaTrial seek_lamp(Run& run) {
  ArenaMeter meter(*run.robot());
  ArenaMeasures now;
  while (!now.at_lamp && run.frame().time < time_to_lamp) {
    meter.add(run.step());
    now = meter.measures(*run.arena());
  }
  const double arrived = run.frame().time;
  while (now.at_lamp && run.frame().time < arrived + time_at_lamp) {
    meter.add(run.step());
    now = meter.measures(*run.arena());
  }
  return {.passed = now.at_lamp && !run.frame().body.fell,
          .collisions = now.collisions,
          .seconds = now.at_lamp ? now.stopped_at.value_or(arrived) : arrived};
}

ArenaTrial leave_corner(Run& run) {
  ArenaMeter meter(*run.robot());
  const double far = way_out * arena_scale(*run.robot());
  bool out = false;
  while (!out && run.frame().time < time_to_leave) {
    meter.add(run.step());
    const Vector3& body = run.frame().body.placement.position;
    out = std::hypot(body[0], body[1]) >= far;
  }
  return {.passed = out && !run.frame().body.fell,
          .collisions = meter.measures(*run.arena()).collisions,
          .seconds = run.frame().time};
}

}  // namespace

const std::vector<std::string>& trial_kinds() {
  static const std::vector<std::string> names{"random", "corner"};
  return names;
}

Arena trial_arena(ArenaTrials::Kind kind, std::uint32_t seed, const Robot& robot) {
  return (kind == ArenaTrials::Kind::random ? random_arena : corner_arena)(robot, seed);
}

std::vector<ArenaTrial> run_arena_trials(const RobotPtr& robot, const ControllerPtr& controller,
                                         const ArenaPtr& own, const ArenaTrials& trials) {
  std::vector<ArenaTrial> results(trials.count);
  tbb::task_arena(trials.threads > 0 ? trials.threads : tbb::task_arena::automatic).execute([&] {
    tbb::parallel_for(0, trials.count, [&](int number) {
      const std::uint32_t seed = trials.first_seed + number;
      const auto arena = std::make_shared<Arena>(
          with_sensors_of(own.get(), trial_arena(trials.kind, seed, *robot)));
      Run run(robot, controller, {.physics = trials.physics, .arena = arena});
      results[number] =
          trials.kind == ArenaTrials::Kind::random ? seek_lamp(run) : leave_corner(run);
      results[number].seed = seed;
    });
  });
  return results;
}

}  // namespace gaitsmith
