// The paper's loss (section 4.3) and its gradient.
#pragma once

#include <functional>
#include <vector>

#include "core/training/matsuoka/paper_adjoint.h"
#include "core/training/matsuoka/paper_model.h"

namespace gaitsmith {

struct PaperLoss {
  double loss = 0;               // eq. 34, as a mean over time and outputs, plus eq. 35
  double error = 0;              // the root mean square over the fitted cycles
  double shift = 0;              // of the target, in cycles
  std::vector<double> gradient;  // by the model's values
};

// Each evaluation starts from the initial state, ignores the first cycle as a transient, and
// compares the next few with the target at the shift that suits them best (section 5.1).
class PaperObjective {
 public:
  // The desired value of an output at a phase.
  using Target = std::function<double(int output, double phase)>;

  PaperObjective(int outputs, const Target& target, int fitted_cycles);

  PaperLoss operator()(const PaperModel& model);

 private:
  std::span<const float> shifted_target(int shift) const;
  int best_shift(std::span<const float> outputs) const;

  int outputs_;
  int fitted_cycles_;
  std::vector<float> target_;  // for each shift within a step, two cycles of steps
  std::vector<float> by_outputs_;
  MatsuokaTape tape_;
};

}  // namespace gaitsmith
