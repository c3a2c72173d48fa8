#include <benchmark/benchmark.h>

#include "core/controllers/designed_gait.h"
#include "core/robot/robot_file.h"
#include "core/training/matsuoka/matsuoka_trainer.h"

namespace gaitsmith {
namespace {

TrainingRequest request_for(const char* pattern) {
  const RobotPtr robot = built_in_robot("hexapod");
  return {robot, preset_controller(robot, pattern), matsuoka_trainer().options, 1, 1};
}

void matsuoka_training(benchmark::State& state, const char* pattern) {
  TrainingRequest request = request_for(pattern);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(train(matsuoka_trainer(), request));
    ++request.seed;
  }
}

// The slowest edit: to a period that needs another number of steps.
void matsuoka_refit(benchmark::State& state, const char* pattern) {
  const Trainer trainer = matsuoka_trainer();
  TrainingRequest request = request_for(pattern);
  const ControllerPtr trained = train(trainer, request).controller;
  Parameters parameters = request.target->parameters();
  parameters.set("period", 4);
  request.target = request.target->with(parameters);
  while (state.KeepRunning()) benchmark::DoNotOptimize(trainer.refit(*trained, request));
}

BENCHMARK_CAPTURE(matsuoka_training, tripod, "tripod")->Unit(benchmark::kSecond)->Iterations(10);
BENCHMARK_CAPTURE(matsuoka_training, wave, "wave")->Unit(benchmark::kSecond)->Iterations(10);
BENCHMARK_CAPTURE(matsuoka_refit, tripod, "tripod")->Unit(benchmark::kMillisecond)->Iterations(20);
BENCHMARK_CAPTURE(matsuoka_refit, wave, "wave")->Unit(benchmark::kMillisecond)->Iterations(20);

}  // namespace
}  // namespace gaitsmith
