// One generation of CMA-ES without its evaluations: the serial part of a training.
#include <benchmark/benchmark.h>

#include "core/optimize/cma_es.h"

namespace gaitsmith {
namespace {

void cma_es_generation(benchmark::State& state) {
  CmaEs search(CmaEs::Point(state.range(0), 1), 0.5, 1, static_cast<int>(state.range(1)));
  while (state.KeepRunning()) {
    std::vector<double> losses;
    for (const CmaEs::Point& point : search.ask()) losses.push_back(point[0] * point[0]);
    search.tell(losses);
  }
}

BENCHMARK(cma_es_generation)
    ->ArgNames({"dimensions", "population"})
    ->Args({100, 18})
    ->Args({250, 20})
    ->Args({250, 250})
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gaitsmith
