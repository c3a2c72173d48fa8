// What the default method searches over: a tree of couplings, and a vector of genes.
#pragma once

#include <random>
#include <vector>

#include "core/controllers/matsuoka_network.h"
#include "core/training/matsuoka/lesson.h"

namespace gaitsmith {

// As in the paper, units are coupled within each leg and between the legs' first units. A leg is a
// chain, or several if it has many units. The chains' heads form a tree, since a loop of couplings
// could lock in more than one way.
struct Wiring {
  std::vector<int> serves;   // as in MatsuokaNetwork
  std::vector<int> parents;  // for each unit, an earlier one; none for the first
};

// Three for Ta / Tr, wfe and beta, then the square root of each coupling's weight.
using Genes = std::vector<double>;

// Shares the units among the legs, and within a leg among its joints. Each leg gets at least one.
std::vector<int> joints_served(const JointGroups& legs, int units);

Wiring random_wiring(const JointGroups& legs, int units, std::mt19937& random);
Genes random_genes(int units, std::mt19937& random);

// In units of Tr, with an estimated period, and no step or readout yet. Whatever the genes, it
// meets conditions 7 and 8: this is the paper's normalisation layer, with the true maximum.
MatsuokaNetwork network_of(const Wiring& wiring, const Genes& genes);

}  // namespace gaitsmith
