// Batches of rollouts, spread over threads and ranks.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "core/simulation/rollout.h"
#include "core/training/trainer.h"

namespace gaitsmith {

// The trials of each purpose have seeds of their own.
enum class TrialPurpose : std::uint64_t { breeding = 1, validation, verdict };
std::uint64_t trial_seed(TrialPurpose purpose, std::uint32_t training_seed, int index);

// A standard trial without its bumps.
Conditions level_trial(const Robot& robot, std::uint64_t seed, double difficulty);

struct Attempt {
  ControllerPtr controller;
  Conditions conditions;
};

struct RolloutCount {
  std::int64_t rollouts = 0;
  std::int64_t blow_ups = 0;
};

// Thrown on every rank alike, in place of results that a stop has cut short.
struct TrialsStopped {};

class TrialRunner {
 public:
  TrialRunner(const TrainingRequest& request, std::stop_token stop);

  // `attempt` is called on several threads at once.
  std::vector<WalkMeasures> run(int size, const std::function<Attempt(int index)>& attempt,
                                RolloutCount& count);

 private:
  Cluster* cluster_;
  std::stop_token stop_;
  tbb::enumerable_thread_specific<Rollout> rollouts_;
};

}  // namespace gaitsmith
