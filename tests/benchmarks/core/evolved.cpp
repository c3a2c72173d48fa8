// Fitness evaluations a second, each from the genome alone. With GAITSMITH_POPULATIONS set to a
// folder, it leaves the genomes and their fitnesses there for baselines/evolved_numpy.py.
#include <cstdlib>
#include <format>

#include <benchmark/benchmark.h>

#include "core/base/files.h"
#include "core/robot/robot_file.h"
#include "core/training/evolved/breeds.h"
#include "core/training/study.h"

namespace gaitsmith {
namespace {

std::string genes_text(const AnnGenome& genome) { return std::format("{:n:d}", genome); }

std::string genes_text(const CircuitGenome& genome) {
  std::string text;
  for (const CircuitUnit& unit : genome) {
    text += std::format("{}{:n:d}, {}", text.empty() ? "" : ", ", unit.stream, unit.prescaler);
  }
  return text;
}

// Every tenth population of a run, so that there are bad genomes and good ones, and too many for
// the branch predictor to learn.
template <class Breed>
void fitness(benchmark::State& state, const char* name, int phase) {
  const Breed breed{{plan_legs(*built_in_robot("hexapod")).designs.front(), phase}};
  Tournament search(breed, 100, Dice(1));
  std::vector<typename Breed::Individual> samples;
  for (int generation = 0; generation < 100; ++generation) {
    if (generation % 10 == 0) samples.append_range(search.members());
    search.advance([](const auto&) {});
  }
  if (const char* const folder = std::getenv("GAITSMITH_POPULATIONS")) {
    std::string text;
    for (const auto& one : samples)
      text += std::format("{}, {}\n", one.fitness, genes_text(one.genome));
    write_file(std::format("{}/{}.csv", folder, name), text);
  }
  while (state.KeepRunningBatch(std::ssize(samples))) {
    for (const auto& one : samples) benchmark::DoNotOptimize(breed.judged(one.genome).fitness);
  }
  state.SetItemsProcessed(state.iterations());
}

void evolved_fitness(benchmark::State& state, const char* name, bool circuit, int phase) {
  (circuit ? fitness<CircuitBreed> : fitness<AnnBreed>)(state, name, phase);
}
BENCHMARK_CAPTURE(evolved_fitness, ehw_ground, "ehw_ground", true, runtime::ground_phase);
BENCHMARK_CAPTURE(evolved_fitness, ehw_air, "ehw_air", true, runtime::air_phase);
BENCHMARK_CAPTURE(evolved_fitness, ann_ground, "ann_ground", false, runtime::ground_phase);
BENCHMARK_CAPTURE(evolved_fitness, ann_air, "ann_air", false, runtime::air_phase);

void study_of_200_runs(benchmark::State& state) {
  const StudyRequest request{.robot = built_in_robot("hexapod"),
                             .entrants = {entrant_of("ehw:paper"), entrant_of("ann:paper")},
                             .threads = 2};
  while (state.KeepRunning()) benchmark::DoNotOptimize(run_study(request).stopped);
}
BENCHMARK(study_of_200_runs)->Unit(benchmark::kSecond)->MeasureProcessCPUTime()->UseRealTime();

}  // namespace
}  // namespace gaitsmith
