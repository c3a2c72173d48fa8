// What sets the default method and the paper's apart. The search itself is the same.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/training/sine_net/search_space.h"
#include "core/training/sine_net/trials.h"

namespace gaitsmith {

// A part of a training, with one run of CMA-ES.
struct SearchStage {
  std::string name;
  SearchSpace space;
  int population = 0;
  int validation_interval = 0;  // generations; 0 for none, where the rewards alone choose the best
  bool ends_when_robust = false;
};

// `walks` is whether the training has found its first real walk.
class SineMethod {
 public:
  virtual ~SineMethod() = default;

  // Whether the first real walk ends one stage, and a second starts from there.
  virtual bool has_two_stages() const = 0;
  virtual SearchStage stage(SineWeights origin, bool walks) const = 0;
  virtual int usual_generations() const = 0;

  // Those that every candidate of a generation faces.
  virtual std::vector<Conditions> trials(int generation, double difficulty) const = 0;
  // Given the last generation's, and the share of its rollouts that stayed upright.
  virtual double next_difficulty(double difficulty, double upright, bool walks) const = 0;
  virtual double reward(const WalkMeasures& walk) const = 0;
};

// The request must outlive these.
std::unique_ptr<SineMethod> default_sine_method(const TrainingRequest& request);
std::unique_ptr<SineMethod> paper_sine_method(const TrainingRequest& request);

}  // namespace gaitsmith
