// Runs a network from its own start and from random ones, side by side on SIMD lanes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/signals.h"
#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

struct Trial {
  double period = 0;
  Samples activity;         // u of each neuron, at even phases of the last cycle from its own start
  std::vector<double> end;  // the state that this start led to
  // For each random start, how far it ended from that cycle: the RMS of u, over its own.
  std::vector<double> strays;
};

// Nothing if the network does not go through that many cycles in twice the time that its `period`
// says.
std::optional<Trial> run_trial(const MatsuokaNetwork& network, int cycles, int rows,
                               std::uint32_t seed);

}  // namespace gaitsmith
