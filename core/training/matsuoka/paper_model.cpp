#include "core/training/matsuoka/paper_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gaitsmith {
namespace {

struct Smoothmax {
  double value = 0;
  std::vector<double> slopes;  // by each unit's sum
};

// w* of eq. 30, by eqs. 31 and 32. It lies below the true maximum, so eq. 29 can miss condition 7.
Smoothmax smooth_coupling_sum(const MatsuokaNetwork& network) {
  std::vector<double> sums(network.units());
  for (const auto& [first, second, weight] : network.couplings) {
    sums[first] += weight;
    sums[second] += weight;
  }
  const double greatest = std::ranges::max(sums);
  std::vector<double> shares = sums;
  for (double& share : shares) share = std::exp(share - greatest);
  const double total = std::reduce(shares.begin(), shares.end());
  const double value = std::transform_reduce(sums.begin(), sums.end(), shares.begin(), 0.0) / total;
  for (std::size_t i = 0; i < sums.size(); ++i) shares[i] *= (1 + sums[i] - value) / total;
  return {value, std::move(shares)};
}

}  // namespace

PaperModel PaperModel::of(std::vector<int> blocks, std::vector<std::pair<int, int>> pairs) {
  PaperModel model{std::move(blocks), std::move(pairs)};
  model.values.resize(model.bias_at(model.units()));
  return model;
}

MatsuokaNetwork normalise(const PaperModel& model) {
  const auto positive = [&](int place) { return std::exp(model.values[place]); };
  const auto values = model.values.begin();
  MatsuokaNetwork network{.rise_time = positive(PaperModel::rise_time),
                          .adaptation_time = positive(PaperModel::adaptation_time),
                          .serves = std::vector<int>(model.units()),
                          .start = paper_start(model.units()),
                          .readout = {values + model.readout_at(0, 0), values + model.bias_at(0)},
                          .bias = {values + model.bias_at(0), model.values.end()},
                          .step = 1.0 / PaperModel::steps_per_cycle,
                          .substeps = PaperModel::substeps};
  std::ranges::iota(network.serves, 0);
  for (int k = 0; k < std::ssize(model.pairs); ++k) {
    const auto [first, second] = model.pairs[k];
    network.couplings.push_back({first, second, positive(model.coupling_at(k))});
  }
  network.mutual_inhibition =
      1 + network.rise_time / network.adaptation_time + positive(PaperModel::mutual_inhibition);
  network.adaptation_gain = network.mutual_inhibition + smooth_coupling_sum(network).value +
                            positive(PaperModel::adaptation_gain) - 1;
  return network;
}

std::vector<double> gradient_of_values(const PaperModel& model, const MatsuokaNetwork& network,
                                       const MatsuokaNetwork& by_network) {
  std::vector<double> gradient(model.values.size());
  const double by_beta = by_network.adaptation_gain;
  const double by_wfe = by_network.mutual_inhibition + by_beta;
  const double through_ratio = by_wfe * network.rise_time / network.adaptation_time;
  gradient[PaperModel::rise_time] = by_network.rise_time * network.rise_time + through_ratio;
  gradient[PaperModel::adaptation_time] =
      by_network.adaptation_time * network.adaptation_time - through_ratio;
  gradient[PaperModel::mutual_inhibition] =
      by_wfe * std::exp(model.values[PaperModel::mutual_inhibition]);
  gradient[PaperModel::adaptation_gain] =
      by_beta * std::exp(model.values[PaperModel::adaptation_gain]);

  const std::vector<double> slopes = smooth_coupling_sum(network).slopes;
  for (int k = 0; k < std::ssize(network.couplings); ++k) {
    const auto& [first, second, weight] = network.couplings[k];
    gradient[model.coupling_at(k)] =
        weight * (by_network.couplings[k].weight + by_beta * (slopes[first] + slopes[second]));
  }

  const int units = model.units();
  for (int output = 0; output < units; ++output) {
    gradient[model.bias_at(output)] = by_network.bias[output];
    for (int unit = 0; unit < units; ++unit) {
      if (model.blocks[unit] != model.blocks[output]) continue;
      for (const int neuron : {unit, units + unit}) {
        gradient[model.readout_at(output, neuron)] =
            by_network.readout[2 * units * output + neuron];
      }
    }
  }
  return gradient;
}

}  // namespace gaitsmith
