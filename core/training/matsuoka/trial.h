// Runs a network from many starts, side by side on SIMD lanes.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/analysis/signals.h"
#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

using Start = std::vector<float>;

// So many starts run at once beside the network's own.
inline constexpr int trial_starts = 15;

// With u from (-1, 1) and v from (0, 1).
std::vector<Start> draw_starts(int units, int count, std::uint32_t seed);

struct Trial {
  double period = 0;
  Samples activity;         // u of each neuron, at even phases of the last cycle from its own start
  std::vector<double> end;  // the state that this start led to
  // How far each other start ended from that cycle: the RMS of the gap in u, over that of u.
  std::vector<double> strays;
};

// Nothing if the network does not go through that many cycles in twice the time that its `period`
// says.
std::optional<Trial> run_trial(const MatsuokaNetwork& network, const std::vector<Start>& others,
                               int cycles, int rows);

struct Straggler {
  Start start, end;
};

// Tries `count` random starts on a network whose own start is on its cycle, and gives up early on
// finding some that have not reached the cycle in two thirds of the time that recovery allows. The
// batches run in parallel.
std::vector<Straggler> find_stragglers(const MatsuokaNetwork& network, int count,
                                       std::uint32_t seed, const std::stop_token& stop = {});

}  // namespace gaitsmith
