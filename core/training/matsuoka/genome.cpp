#include "core/training/matsuoka/genome.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

enum { time_ratio_gene, inhibition_gene, adaptation_gene, shared_genes };

// The shared genes are logarithms over this, so that one spread suits every gene.
constexpr double shared_scale = 3;

constexpr int longest_chain = 7;  // a longer one is slow to fall into step

int units_of_leg(const JointGroups& legs, int leg, int units) {
  const auto count = static_cast<int>(legs.size());
  return std::max(1, (units + count - 1 - leg) / count);
}

}  // namespace

std::vector<int> joints_served(const JointGroups& legs, int units) {
  std::vector<int> serves;
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    const int count = units_of_leg(legs, leg, units);
    for (int i = 0; i < count; ++i) serves.push_back(legs[leg][i * legs[leg].size() / count]);
  }
  return serves;
}

Wiring random_wiring(const JointGroups& legs, int units, std::mt19937& random) {
  Wiring wiring{joints_served(legs, units)};
  std::vector<int> heads;
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    const int count = units_of_leg(legs, leg, units);
    const int chains = (count + longest_chain - 1) / longest_chain;
    for (int i = 0; i < count; ++i) {
      const auto unit = static_cast<int>(wiring.parents.size());
      const bool is_head = i * chains % count < chains;
      wiring.parents.push_back(is_head && unit > 0 ? heads[random() % heads.size()] : unit - 1);
      if (is_head) heads.push_back(unit);
    }
  }
  return wiring;
}

// Adaptation some 14 times slower than activation gives sharp switches, which carry many harmonics.
// Couplings a little under 1 lock neighbours firmly, yet leave them a lag.
Genes random_genes(int units, std::mt19937& random) {
  std::normal_distribution<double> normal;
  Genes genes;
  for (const double mean : {2.6, 0.9, -0.7}) {
    genes.push_back((mean + 0.4 * normal(random)) / shared_scale);
  }
  for (int unit = 1; unit < units; ++unit) genes.push_back(0.88 + 0.12 * normal(random));
  return genes;
}

MatsuokaNetwork network_of(const Wiring& wiring, const Genes& genes) {
  const auto positive = [&](int gene) {
    return std::exp(std::clamp(shared_scale * genes[gene], -4.0, 4.0));
  };
  MatsuokaNetwork network{
      .rise_time = 1, .adaptation_time = positive(time_ratio_gene), .serves = wiring.serves};
  const int units = network.units();
  for (int unit = 1; unit < units; ++unit) {
    const double root = genes[shared_genes + unit - 1];
    network.couplings.push_back({wiring.parents[unit], unit, root * root});
  }
  // Eqs. 28 and 29.
  network.mutual_inhibition = 1 + 1 / network.adaptation_time + positive(inhibition_gene);
  network.adaptation_gain =
      network.mutual_inhibition + greatest_coupling_sum(network) + positive(adaptation_gene) - 1;
  network.start = alternating_start(network);
  network.period = estimated_period(network);
  return network;
}

}  // namespace gaitsmith
