#include "core/optimize/cluster.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <format>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

std::string bytes_of(std::span<const double> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

// Each thread takes the next job when it is free, as jobs differ widely in length.
std::vector<double> on_threads(int count, int width, const Job& job) {
  std::vector<double> results(static_cast<std::size_t>(count) * width);
  std::atomic<int> next = 0;
  tbb::parallel_for(0, std::min(count, tbb::this_task_arena::max_concurrency()), [&](int) {
    for (int i = next++; i < count; i = next++) {
      job(i, std::span(results).subspan(static_cast<std::size_t>(i) * width, width));
    }
  });
  return results;
}

// The jobs of each rank: dealt in turn, so that each thread of the cluster gets about as many.
std::vector<std::vector<int>> deal(Cluster& cluster, int count) {
  std::vector<int> threads;
  for (const std::string& text :
       cluster.exchange(std::to_string(tbb::this_task_arena::max_concurrency()))) {
    threads.push_back(std::stoi(text));
  }
  std::vector<std::vector<int>> hands(threads.size());
  for (int round = 0, job = 0; job < count; round = (round + 1) % std::ranges::max(threads)) {
    for (std::size_t rank = 0; rank < hands.size() && job < count; ++rank) {
      if (round < threads[rank]) hands[rank].push_back(job++);
    }
  }
  return hands;
}

[[noreturn]] void fail_out_of_step(std::size_t rank) {
  throw Error(std::format("Rank {}", rank), "It computes other numbers than the leader.",
              "Run one build of Gaitsmith, on machines with the same libraries and kind of "
              "processor.");
}

}  // namespace

std::vector<double> evaluate_jobs(Cluster* cluster, int count, int width, const Job& job) {
  if (cluster == nullptr) return on_threads(count, width, job);

  const std::vector<std::vector<int>> hands = deal(*cluster, count);
  const std::vector<int>& own = hands[cluster->rank()];
  const auto own_job = [&](int i, std::span<double> results) { job(own[i], results); };
  const std::vector<std::string> parts =
      cluster->exchange(bytes_of(on_threads(static_cast<int>(own.size()), width, own_job)));

  std::vector<double> results(static_cast<std::size_t>(count) * width);
  const std::size_t size = width * sizeof(double);
  for (std::size_t rank = 0; rank < hands.size(); ++rank) {
    if (parts[rank].size() != hands[rank].size() * size) fail_out_of_step(rank);
    for (std::size_t i = 0; i < hands[rank].size(); ++i) {
      std::memcpy(&results[static_cast<std::size_t>(hands[rank][i]) * width],
                  &parts[rank][i * size], size);
    }
  }
  return results;
}

bool leads(const Cluster* cluster) { return cluster == nullptr || cluster->rank() == 0; }

bool on_any_rank(Cluster* cluster, bool yes) {
  if (cluster == nullptr) return yes;
  return std::ranges::contains(cluster->exchange(yes ? "yes" : ""), "yes");
}

std::string leaders_text(Cluster* cluster, const std::function<std::string()>& make) {
  if (cluster == nullptr) return make();
  return cluster->exchange(leads(cluster) ? make() : "").front();
}

void require_lockstep(Cluster* cluster, std::span<const double> numbers) {
  if (cluster == nullptr) return;
  const std::vector<std::string> parts = cluster->exchange(bytes_of(numbers));
  for (std::size_t rank = 1; rank < parts.size(); ++rank) {
    if (parts[rank] != parts.front()) fail_out_of_step(rank);
  }
}

}  // namespace gaitsmith
