#include "core/training/matsuoka/readout.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/optimize/ridge.h"

namespace gaitsmith {
namespace {

// Large weights would magnify the integrator's jitter, and what is left of a disturbance.
constexpr double weight_penalty = 1e-5;

// Whole states along one cycle from `start`, `offsets` to each substep. A kick can leave the
// substeps anywhere on the cycle, and their error depends on where they meet the rectifiers'
// corners. So each offset is a run of its own, and the readout sees that error as noise.
Samples cycle_states(const MatsuokaNetwork& network, int offsets) {
  std::vector runs(offsets, std::vector<float>(network.start.begin(), network.start.end()));
  for (int run = 1; run < offsets; ++run)
    Integrator(network, 1.0 * run / offsets).advance(runs[run]);
  Integrator integrator(network);
  Samples states{4 * network.units()};
  for (int left = substeps_in_cycle(network); left > 0; --left) {
    for (std::vector<float>& state : runs) {
      states.add(state);
      integrator.advance(state);
    }
  }
  return states;
}

}  // namespace

ReadoutSolver::ReadoutSolver(const Lesson& lesson, const std::vector<int>& serves, int rows,
                             int shifts)
    : scales_(lesson.scales), rows_(rows), shifts_(shifts) {
  const auto units = static_cast<int>(serves.size());
  for (const std::vector<int>& joints : lesson.blocks) {
    Block& block = blocks_.emplace_back(joints);
    for (int neuron = 0; neuron < 2 * units; ++neuron) {
      if (std::ranges::contains(joints, serves[neuron % units])) block.neurons.push_back(neuron);
    }
    const std::vector<double> cycle = scaled_rows(lesson, joints, rows);
    block.target = cycle;
    block.target.append_range(cycle);
    std::vector<double> means(joints.size());
    for (std::size_t i = 0; i < cycle.size(); ++i) means[i % means.size()] += cycle[i] / rows;
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      variance_ += std::pow(cycle[i] - means[i % means.size()], 2) / rows;
    }
  }
}

Readout ReadoutSolver::solve(const Samples& activity) const {
  std::vector<Ridge> ridges;
  for (const Block& block : blocks_) {
    std::vector<double> features;
    features.reserve(rows_ * block.neurons.size());
    for (int row = 0; row < rows_; ++row) {
      const std::span<const float> all = activity.row(row);
      for (const int neuron : block.neurons) features.push_back(all[neuron]);
    }
    ridges.emplace_back(SampleView(features.data(), rows_, block.neurons.size()), weight_penalty);
  }
  const auto shifted = [&](const Block& block, int shift) {
    return SampleView(&block.target[shift * block.joints.size()], rows_, block.joints.size());
  };

  const int neurons = std::ranges::fold_left(
      blocks_, 0, [](int sum, const Block& block) { return sum + std::ssize(block.neurons); });
  const auto joints = static_cast<double>(scales_.size());
  Readout readout{std::vector<double>(scales_.size() * neurons),
                  std::vector<double>(scales_.size())};
  double most = 0;
  for (int i = 0; i < shifts_; ++i) {
    const int from_middle = i - shifts_ / 2;
    const int shift = (rows_ + from_middle * rows_ / (2 * shifts_)) % rows_;
    double explained = 0;
    for (const auto& [block, ridge] : std::views::zip(blocks_, ridges)) {
      explained += ridge.explained(shifted(block, shift));
    }
    if (explained > most) std::tie(most, readout.shift) = std::pair(explained, shift);
  }
  readout.loss = std::sqrt(std::max(0.0, variance_ - most) / joints);

  double mean_square = 0;
  for (const auto& [block, ridge] : std::views::zip(blocks_, ridges)) {
    const AffineFit fit = ridge.fit(shifted(block, readout.shift));
    mean_square += fit.mean_square / joints;
    auto weight = fit.weights.begin();
    for (const auto& [joint, bias] : std::views::zip(block.joints, fit.bias)) {
      readout.bias[joint] = bias * scales_[joint];
      for (const int neuron : block.neurons) {
        readout.weights[joint * neurons + neuron] = *weight++ * scales_[joint];
      }
    }
  }
  readout.error = std::sqrt(mean_square);
  return readout;
}

double fit_network(MatsuokaNetwork& network, const Lesson& lesson, int shifts) {
  network.outputs = lesson.outputs;
  if (network.period != lesson.cycle.period) tune_period(network, lesson.cycle.period);
  network.period = lesson.cycle.period;
  const Samples states = cycle_states(network, 3);
  Readout readout = ReadoutSolver(lesson, network.serves, states.rows(), shifts).solve(states);
  network.readout = std::move(readout.weights);
  network.bias = std::move(readout.bias);
  network.start.assign_range(states.row((states.rows() - readout.shift) % states.rows()));
  return readout.error;
}

}  // namespace gaitsmith
