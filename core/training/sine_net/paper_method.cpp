// The original: CMA-ES on the raw weights. The figures that its text lacks are from its author's
// repository.
#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/training/sine_net/method.h"
#include "core/training/sine_net/rewards.h"

namespace gaitsmith {
namespace {

constexpr double sigma = 0.2;
constexpr int population = 250;
constexpr int rollouts_each = 2;
constexpr double time_input_rate = 120;  // it grows by a half in each step
constexpr int push_generations = 600;    // until the pushes have their full size
constexpr int most_weights = 1000;       // the covariance grows with their square

double episode_seconds(int generation) { return std::min(1000 + 7 * generation, 3100) / 240.0; }

// Its difficulty is that of the pushes alone.
class PaperMethod : public SineMethod {
 public:
  explicit PaperMethod(const TrainingRequest& request) : request_(request) {}

  bool has_two_stages() const override { return false; }
  int usual_generations() const override { return 1000; }

  SearchStage stage(SineWeights origin, bool /*walks*/) const override {
    const RawSteps steps{sigma * time_input_rate / (2 * pi), sigma, sigma, sigma, sigma};
    SearchSpace space = raw_space(origin, steps, request_.options["highest_frequency"]);
    if (space.dimension > most_weights) {
      throw Error("neurons",
                  std::format("They have {} weights, and the paper's method can search {}.",
                              space.dimension, most_weights),
                  "Use fewer, or the default method.");
    }
    return {"Raw weights", std::move(space), population, 1};
  }

  std::vector<Conditions> trials(int generation, double difficulty) const override {
    std::vector<Conditions> all;
    for (int i = 0; i < rollouts_each; ++i) {
      Conditions& trial = all.emplace_back(standard_trial(
          *request_.robot,
          trial_seed(TrialPurpose::breeding, request_.seed, rollouts_each * generation + i)));
      trial.seconds = episode_seconds(generation);
      trial.pushes.least *= difficulty;
      trial.pushes.most *= difficulty;
    }
    return all;
  }

  double next_difficulty(double difficulty, double /*upright*/, bool /*walks*/) const override {
    return std::min(1.0, difficulty + 1.0 / push_generations);
  }

  double reward(const WalkMeasures& walk) const override { return paper_reward(walk); }

 private:
  const TrainingRequest& request_;
};

}  // namespace

std::unique_ptr<SineMethod> paper_sine_method(const TrainingRequest& request) {
  return std::make_unique<PaperMethod>(request);
}

}  // namespace gaitsmith
