#include "core/controllers/matsuoka_network.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr int least_steps = 48;  // in a cycle, so that even a fast gait comes out smooth

void scale_time(MatsuokaNetwork& network, double factor) {
  network.rise_time *= factor;
  network.adaptation_time *= factor;
}

// The step is as long as it may be, unless whole substeps would then add over a quarter to the
// work.
void choose_step(MatsuokaNetwork& network, double period) {
  const int needed = least_substeps(network.units());
  int steps = std::max(steps_in(period), least_steps);
  network.substeps = (needed + steps - 1) / steps;
  if (network.substeps > 1 && 4 * steps * network.substeps > 5 * needed) {
    --network.substeps;
    steps = (needed + network.substeps - 1) / network.substeps;
  }
  network.step = period / steps;
}

// Moves `start` along the cycle to the point nearest to `state`.
void start_near(MatsuokaNetwork& network, const std::vector<double>& state) {
  Integrator integrator(network);
  std::vector<float> here(network.start.begin(), network.start.end());
  double least = INFINITY;
  for (int left = substeps_in_cycle(network); left > 0; --left) {
    integrator.advance(here);
    double square = 0;
    for (std::size_t i = 0; i < here.size(); ++i) square += std::pow(here[i] - state[i], 2);
    if (square < least) {
      least = square;
      network.start.assign_range(here);
    }
  }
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

std::vector<double> alternating_start(const MatsuokaNetwork& network) {
  std::vector<double> state = paper_start(network.units());
  for (const auto& coupling : network.couplings) {
    state[coupling.second] = -state[coupling.first];
    state[network.units() + coupling.second] = state[coupling.first];
  }
  return state;
}

int substeps_in_cycle(const MatsuokaNetwork& network) {
  return static_cast<int>(std::lround(network.period / network.step * network.substeps));
}

int least_substeps(int units) { return std::max(96, 4 * units); }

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

Integrator::Integrator(const MatsuokaNetwork& network, double share)
    : sizes_(runtime_sizes(network)),
      table_(runtime_table(network)),
      scratch_(2 * sizes_.states()) {
  sizes_.substeps = 1;
  table_[runtime::Matsuoka::substep_time] *= static_cast<float>(share);
}

void Integrator::advance(std::vector<float>& state) {
  constexpr std::array<float, 2> inputs{1, 1};
  sizes_.advance(table_.data(), state.data(), inputs.data(), scratch_.data());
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
  const runtime::Matsuoka sizes = runtime_sizes(network);
  Integrator integrator(network);
  std::vector<float> state(network.start.begin(), network.start.end());
  const long substeps = std::lround(seconds / network.step) * network.substeps;
  RhythmCounter rhythm;
  sizes.revive(state.data());
  for (long substep = 0; substep < substeps; ++substep) {
    integrator.advance(state);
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
  const double old_substeps = network.period / network.step * network.substeps;
  scale_time(network, period / (network.period > 0 ? network.period : estimated_period(network)));
  choose_step(network, period);
  network.period = period;
  // With as many substeps in a cycle as before, only the unit of time has changed.
  if (std::abs(old_substeps - substeps_in_cycle(network)) < 1e-9) return;

  // The integrator's error depends on the time constants, so one scaling does not hit the period.
  const std::vector<double> start = network.start;
  double miss = 1;
  // A single hit could be a transient passing through.
  for (int attempt = 0, hits = 0; attempt < 8 && hits < 2; ++attempt) {
    settle(network, 20 * period);
    if (network.period == 0) return;
    miss = std::abs(network.period / period - 1);
    hits = miss < 5e-5 ? hits + 1 : 0;
    scale_time(network, period / network.period);
  }
  // A rhythm that is still off has no steady period to hit.
  network.period = miss < 0.01 ? period : 0;
  start_near(network, start);
}

}  // namespace gaitsmith
