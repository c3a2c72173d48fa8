// First a walk on level ground, by the rhythm alone; then balance, on ground that grows rougher.
#include <algorithm>

#include "core/controllers/sine_net_layout.h"
#include "core/training/sine_net/method.h"
#include "core/training/sine_net/rewards.h"

namespace gaitsmith {
namespace {

constexpr double smoothing = 0.012;  // s; damps any loop through the rate inputs
constexpr double level_seconds = 3;
constexpr double rough_seconds = 4.5;  // time to recover from a third push
constexpr int rough_trials = 2;
constexpr double hardest = 1.15;  // past 1, only the pushes grow

class DefaultMethod : public SineMethod {
 public:
  explicit DefaultMethod(const TrainingRequest& request) : request_(request) {}

  bool has_two_stages() const override { return true; }
  int usual_generations() const override { return 250; }

  SearchStage stage(SineWeights origin, bool walks) const override {
    origin.joint_speed = request_.options["joint_speed"];
    origin.smoothing = smoothing;
    if (!walks) return {"First walk", space(std::move(origin), false), 12};
    return {"Rough ground", space(std::move(origin), true), 16, 10, true};
  }

  std::vector<Conditions> trials(int generation, double difficulty) const override {
    if (difficulty == 0) return {{.seconds = level_seconds}};
    std::vector<Conditions> all;
    for (int i = 0; i < rough_trials; ++i) {
      const auto seed =
          trial_seed(TrialPurpose::breeding, request_.seed, rough_trials * generation + i);
      all.push_back(standard_trial(*request_.robot, seed, std::min(difficulty, 1.0)));
      all.back().seconds = rough_seconds;
      all.back().pushes.least *= std::max(difficulty, 1.0);
      all.back().pushes.most *= std::max(difficulty, 1.0);
    }
    return all;
  }

  double next_difficulty(double difficulty, double upright, bool walks) const override {
    if (!walks) return 0;
    return std::clamp(difficulty + (upright >= 0.85 ? 0.05 : 0), 0.3, hardest);
  }

  double reward(const WalkMeasures& walk) const override { return steady_reward(walk); }

 private:
  SearchSpace space(SineWeights origin, bool walks) const {
    const double highest = request_.options["highest_frequency"];
    if (!has_standard_layout(origin)) {
      return raw_space(
          origin, {.hertz = 0.002, .phase = 0.05, .angle = 0.05, .rate = 0.005, .readout = 0.015},
          highest);
    }
    add_course_holding(*request_.robot, origin);
    const bool from_nothing = !request_.start && request_.options.choice("first_guess") == "none";
    const double first_reach = from_nothing ? 2 : 1;
    return foot_space(*request_.robot, origin, walks, walks ? 1 : first_reach, highest);
  }

  const TrainingRequest& request_;
};

}  // namespace

std::unique_ptr<SineMethod> default_sine_method(const TrainingRequest& request) {
  return std::make_unique<DefaultMethod>(request);
}

}  // namespace gaitsmith
