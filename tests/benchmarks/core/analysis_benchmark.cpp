// The analyses of an 18-unit Matsuoka network, and the paper's training method.
#include <benchmark/benchmark.h>

#include "core/analysis/cycle_error.h"
#include "core/analysis/floquet.h"
#include "core/analysis/recovery.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/robot/robot_file.h"
#include "core/training/matsuoka/paper_training.h"

namespace gaitsmith {
namespace {

template <class Analysis>
void analysis(benchmark::State& state, Analysis analyse) {
  const RobotPtr robot = built_in_robot("hexapod");
  const SettledCycle settled = settle(matsuoka_family().make(robot));
  const Cycle target = preset_controller(robot, "tripod")->as<CycleSource>()->cycle();
  while (state.KeepRunning()) benchmark::DoNotOptimize(analyse(*robot, settled, target));
}

void in_process_time(benchmark::internal::Benchmark* run) {
  run->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(analysis, settle, [](auto&, auto& settled, auto&) {
  return settle(settled.start.controller());
}) -> Apply(in_process_time);
BENCHMARK_CAPTURE(analysis, error, [](auto&, auto& settled, auto& target) {
  return cycle_error(settled.start.controller(), target);
}) -> Apply(in_process_time);
BENCHMARK_CAPTURE(analysis, kick, [](auto& robot, auto& settled, auto&) {
  return kick_response(settled, robot, {});
}) -> Apply(in_process_time);
BENCHMARK_CAPTURE(analysis, hundred_starts, [](auto&, auto& settled, auto&) {
  return random_starts(settled, 100, 1);
}) -> Apply(in_process_time);
BENCHMARK_CAPTURE(analysis, floquet, [](auto&, auto& settled, auto&) { return floquet(settled); })
    -> Apply(in_process_time);

void paper_method(benchmark::State& state) {
  TrainingRequest request{.robot = built_in_robot("hexapod")};
  request.target = preset_controller(request.robot, "tripod");
  request.options.add(Parameter::choice("readout", "", "", {"block"}));
  while (state.KeepRunning()) benchmark::DoNotOptimize(train_matsuoka_by_paper(request, {}, {}));
}
BENCHMARK(paper_method)->Apply(in_process_time);

}  // namespace
}  // namespace gaitsmith
