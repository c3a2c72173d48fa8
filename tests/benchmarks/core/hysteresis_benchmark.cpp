// Sweeps and maps of the reactive network.
#include <benchmark/benchmark.h>

#include "core/analysis/hysteresis_choices.h"
#include "core/analysis/hysteresis_map.h"
#include "core/controllers/reactive.h"
#include "core/robot/robot_file.h"

namespace gaitsmith {
namespace {

// The argument counts the panels of Fig. 4 from 0.
void hysteresis_of_2000_points(benchmark::State& state) {
  const ControllerPtr controller = reactive_family().make(built_in_robot("hexapod"));
  HysteresisSweep sweep = hysteresis_presets(*controller)[state.range()].sweep;
  sweep.points = 2000;
  while (state.KeepRunning()) benchmark::DoNotOptimize(hysteresis(controller, sweep));
}
BENCHMARK(hysteresis_of_2000_points)->DenseRange(0, 3)->Unit(benchmark::kMillisecond);

void hysteresis_of_an_envelope(benchmark::State& state) {
  const ControllerPtr controller = reactive_family().make(built_in_robot("hexapod"));
  const HysteresisSweep sweep{{"I4", -1, 1}, "LF_coxa"};
  while (state.KeepRunning()) benchmark::DoNotOptimize(hysteresis(controller, sweep));
}
BENCHMARK(hysteresis_of_an_envelope)->Unit(benchmark::kMillisecond);

void hysteresis_as_a_map(benchmark::State& state) {
  const ControllerPtr controller = reactive_family().make(built_in_robot("hexapod"));
  const HysteresisSweep sweep{{"ir_left", -1, 1}, "O2", {}, usual_map_points};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(hysteresis_map(controller, sweep, {"ir_right", -1, 1}));
  }
}
BENCHMARK(hysteresis_as_a_map)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gaitsmith
