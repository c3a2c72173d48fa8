// Simulated seconds for each second of CPU time, with reactive control in an arena.
#include <benchmark/benchmark.h>

#include "core/project/examples.h"
#include "core/robot/robot_file.h"
#include "core/simulation/walk.h"

namespace gaitsmith {
namespace {

// Without a scene it is the controller and the body alone.
void arena(benchmark::State& state, const char* scene, bool physics) {
  constexpr double seconds = 60;
  const Project project = example_project(built_in_robot("hexapod"), scene ? scene : "lamp");
  double simulated = 0;
  while (state.KeepRunning()) {
    Run run(project.robot, project.items[0].controller,
            {.physics = physics, .arena = scene ? project.arena : nullptr});
    simulated += walk(run, seconds, false).seconds;
  }
  state.counters["simulated_per_cpu_second"] = {simulated, benchmark::Counter::kIsRate};
}

const bool listed = [] {
  const auto list = [](const char* name, const char* scene, bool physics) {
    benchmark::RegisterBenchmark(name, arena, scene, physics)->Unit(benchmark::kMillisecond);
  };
  list("arena/kinematic", "lamp-and-obstacles", false);
  list("arena/open_ground", nullptr, false);
  list("arena/physics", "lamp-and-obstacles", true);
  return true;
}();

}  // namespace
}  // namespace gaitsmith
