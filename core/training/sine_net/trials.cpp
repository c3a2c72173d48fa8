#include "core/training/sine_net/trials.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/optimize/cluster.h"

namespace gaitsmith {

std::uint64_t trial_seed(TrialPurpose purpose, std::uint32_t training_seed, int index) {
  return std::to_underlying(purpose) << 62 | std::uint64_t{training_seed} << 30 |
         static_cast<std::uint64_t>(index);
}

Conditions level_trial(const Robot& robot, std::uint64_t seed, double difficulty) {
  Conditions conditions = standard_trial(robot, seed, difficulty);
  conditions.terrain = {};
  return conditions;
}

TrialRunner::TrialRunner(const TrainingRequest& request, std::stop_token stop)
    : cluster_(request.cluster),
      stop_(std::move(stop)),
      rollouts_([robot = request.robot] { return Rollout(robot); }) {}

std::vector<WalkMeasures> TrialRunner::run(int size, const std::function<Attempt(int)>& attempt,
                                           RolloutCount& count) {
  // The measures travel between ranks as their bytes.
  constexpr int width = sizeof(WalkMeasures) / sizeof(double);
  using Packed = std::array<double, width>;
  const std::vector<double> numbers =
      evaluate_jobs(cluster_, size, width, [&](int index, std::span<double> results) {
        if (stop_.stop_requested()) return;
        const auto [controller, conditions] = attempt(index);
        const WalkMeasures walk = rollouts_.local().run(controller, conditions, stop_);
        std::ranges::copy(std::bit_cast<Packed>(walk), results.begin());
      });
  if (on_any_rank(cluster_, stop_.stop_requested())) throw TrialsStopped();

  std::vector<WalkMeasures> walks;
  for (int index = 0; index < size; ++index) {
    Packed packed;
    std::copy_n(&numbers[index * width], width, packed.begin());
    walks.push_back(std::bit_cast<WalkMeasures>(packed));
  }
  count.rollouts += size;
  count.blow_ups += std::ranges::count(walks, true, &WalkMeasures::blew_up);
  return walks;
}

}  // namespace gaitsmith
