#include "core/controllers/matsuoka_network.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr int least_steps = 48;     // in a cycle, so that even a fast gait comes out smooth
constexpr int least_substeps = 96;  // in a cycle, for the midpoint rule's accuracy

void scale_time(MatsuokaNetwork& network, double factor) {
  network.rise_time *= factor;
  network.adaptation_time *= factor;
}

}  // namespace

double greatest_coupling_sum(const MatsuokaNetwork& network) {
  std::vector<double> sums(network.units());
  for (const auto& [first, second, weight] : network.couplings) {
    sums[first] += weight;
    sums[second] += weight;
  }
  return std::ranges::max(sums);
}

bool meets_conditions(const MatsuokaNetwork& network) {
  const auto [least, most] = std::minmax(network.tonic_extensor, network.tonic_flexor);
  const double ceiling =
      least / most * (1 + network.adaptation_gain) - greatest_coupling_sum(network);
  return network.mutual_inhibition < ceiling &&
         network.mutual_inhibition > 1 + network.rise_time / network.adaptation_time;
}

std::vector<double> paper_start(int units) {
  std::vector<double> state(4 * units);
  std::fill_n(state.begin(), units, 0.1);
  std::fill_n(state.begin() + units, units, -0.1);
  return state;
}

runtime::Matsuoka runtime_sizes(const MatsuokaNetwork& network) {
  return {network.units(), static_cast<int>(network.couplings.size()),
          static_cast<int>(network.bias.size()), network.substeps};
}

std::vector<float> runtime_table(const MatsuokaNetwork& network) {
  std::vector<double> table{1 / network.rise_time,          1 / network.adaptation_time,
                            network.adaptation_gain,        network.mutual_inhibition,
                            network.tonic_extensor,         network.tonic_flexor,
                            network.step / network.substeps};
  for (const auto& [first, second, weight] : network.couplings) {
    table.insert(table.end(), {static_cast<double>(first), static_cast<double>(second), weight});
  }
  table.append_range(network.bias);
  const int neurons = 2 * network.units();
  for (int neuron = 0; neuron < neurons; ++neuron) {
    for (std::size_t output = 0; output < network.bias.size(); ++output) {
      table.push_back(network.readout[output * neurons + neuron]);
    }
  }
  return {table.begin(), table.end()};
}

void RhythmCounter::add(double extensor, double flexor) {
  const double lead = extensor - flexor;
  swing_ = std::max(swing_, -lead);
  if (lead_ < 0 && lead >= 0) {
    // A rhythm that is dying away does not count.
    if (swing_ > 1e-3) beats_.push_back(samples_ - lead / (lead - lead_));
    swing_ = 0;
  }
  lead_ = lead;
  ++samples_;
}

void settle(MatsuokaNetwork& network, double seconds) {
  runtime::Matsuoka sizes = runtime_sizes(network);
  sizes.substeps = 1;  // each is looked at, to place the crossings well
  const std::vector<float> table = runtime_table(network);
  std::vector<float> state(network.start.begin(), network.start.end());
  std::vector<float> scratch(2 * state.size());
  constexpr std::array<float, 2> inputs{1, 1};

  const long substeps = std::lround(seconds / network.step) * network.substeps;
  RhythmCounter rhythm;
  sizes.revive(state.data());
  for (long substep = 0; substep < substeps; ++substep) {
    sizes.advance(table.data(), state.data(), inputs.data(), scratch.data());
    if (2 * substep >= substeps) rhythm.add(state[0], state[sizes.units]);
  }
  sizes.revive(state.data());
  network.start.assign(state.begin(), state.end());
  const std::vector<double>& beats = rhythm.beats();
  const auto cycles = static_cast<double>(beats.size()) - 1;
  network.period =
      cycles < 1 ? 0 : (beats.back() - beats.front()) / cycles * network.step / network.substeps;
}

double estimated_period(const MatsuokaNetwork& network) {
  const double rise = network.rise_time;
  const double adaptation = network.adaptation_time;
  const double inhibition = rise * network.mutual_inhibition;
  const double square = ((rise + adaptation) * network.adaptation_gain - inhibition) / inhibition;
  return 2 * pi * adaptation / std::sqrt(std::max(square, 1.0));
}

void tune_period(MatsuokaNetwork& network, double period) {
  scale_time(network, period / (network.period > 0 ? network.period : estimated_period(network)));
  const int steps = std::max(steps_in(period), least_steps);
  network.step = period / steps;
  network.substeps = (least_substeps + steps - 1) / steps;
  // The integrator's error depends on the time constants, so one scaling does not hit the period.
  for (int attempt = 0; attempt < 8; ++attempt) {
    settle(network, 24 * period);
    if (network.period == 0) return;
    if (std::abs(network.period / period - 1) < 2e-5) break;
    scale_time(network, period / network.period);
  }
  network.period = period;
}

}  // namespace gaitsmith
