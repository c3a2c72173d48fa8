// Back-propagation through time for runtime/matsuoka.h, under the usual inputs.
#pragma once

#include <span>
#include <vector>

#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

// It keeps its memory from one epoch to the next.
class MatsuokaTape {
 public:
  // Runs the network from its start, and returns the outputs after each of the `steps` steps that
  // follow the first `ignored`, one step after another.
  std::span<const float> forward(const MatsuokaNetwork& network, int ignored, int steps);

  // From the derivative of a loss by each of those outputs, that by each number of the same
  // network, in that number's place: the time constants, the gains, the couplings and the readout.
  MatsuokaNetwork backward(const MatsuokaNetwork& network, std::span<const float> by_outputs);

 private:
  int ignored_ = 0;  // steps
  int steps_ = 0;
  std::vector<float> states_;  // at the start and the middle of each substep, and at the end
  std::vector<float> outputs_;
  // For each evaluation of the rates: g(u), and the derivative by the bracket of eqs. 1 and 3.
  std::vector<float> firing_, by_drive_;
};

}  // namespace gaitsmith
