// The paper's normalisation layer (section 4.1): free parameters, any values of which make a
// network that should oscillate. Time is counted in periods of the target.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

// One output for each unit.
struct PaperModel {
  static constexpr int steps_per_cycle = 48;
  static constexpr int substeps = 2;

  // `values` holds the parameters that the paper writes with a hat: these, then one for each pair.
  // Wout and bout follow, laid out as in MatsuokaNetwork.
  enum { rise_time, adaptation_time, mutual_inhibition, adaptation_gain, shared_values };

  std::vector<int> blocks;  // for each unit; an output reads only the units of its own block
  std::vector<std::pair<int, int>> pairs;  // the units that are coupled
  std::vector<double> values;

  // With every value zero.
  static PaperModel of(std::vector<int> blocks, std::vector<std::pair<int, int>> pairs);

  int units() const { return static_cast<int>(blocks.size()); }
  int coupling_at(int pair) const { return shared_values + pair; }
  int readout_at(int output, int neuron) const {
    return coupling_at(static_cast<int>(pairs.size())) + 2 * units() * output + neuron;
  }
  int bias_at(int output) const { return readout_at(units(), output); }
};

// Eqs. 28-33 with a tonic input of 1, and the paper's initial state. The outputs are not described.
MatsuokaNetwork normalise(const PaperModel& model);

// Takes a gradient back through that layer. `by_network` holds, in the place of each number of
// `network`, the derivative by it.
std::vector<double> gradient_of_values(const PaperModel& model, const MatsuokaNetwork& network,
                                       const MatsuokaNetwork& by_network);

}  // namespace gaitsmith
