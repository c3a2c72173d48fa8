// The readout that turns one cycle of a network's activity into the target, by ridge regression.
#pragma once

#include <vector>

#include "core/analysis/signals.h"
#include "core/controllers/matsuoka_network.h"
#include "core/training/matsuoka/lesson.h"

namespace gaitsmith {

struct Readout {
  std::vector<double> weights, bias;  // as in MatsuokaNetwork
  int shift = 0;                      // the row of the target that goes with the first of activity
  double error = 0;
  double loss = 0;  // the error, with the penalty on large weights
};

class ReadoutSolver {
 public:
  // It tries that many even shifts of the target. They span half a cycle around 0, since the other
  // half only swaps extensors with flexors.
  ReadoutSolver(const Lesson& lesson, const std::vector<int>& serves, int rows, int shifts);

  int rows() const { return rows_; }

  // `activity` holds u of every neuron at rows() even phases.
  Readout solve(const Samples& activity) const;

 private:
  struct Block {
    std::vector<int> joints, neurons;
    std::vector<double> target;  // two cycles, so that a shifted one is a stretch of it
  };

  std::vector<Block> blocks_;
  std::vector<double> scales_;
  double variance_ = 0;  // of the scaled target, summed over the joints
  int rows_ = 0;
  int shifts_ = 0;
};

// Gives the network the lesson's period, outputs and a readout that is solved for the exported
// step, and starts it at the target's phase 0. With one shift, the start keeps its place on the
// cycle.
// Returns the error of the fit.
double fit_network(MatsuokaNetwork& network, const Lesson& lesson, int shifts);

}  // namespace gaitsmith
