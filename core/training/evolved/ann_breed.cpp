#include <algorithm>

#include <Eigen/Core>

#include "core/training/evolved/breeds.h"

namespace gaitsmith {
namespace {

using runtime::Ann;
using runtime::phase_steps;

using Lanes = Eigen::Array<float, 16, 1>;  // one for each step, and six to fill the vector
const Lanes step_counts = Lanes::LinSpaced(1, 16);

constexpr float mutation_rate = 0.01F;  // of each gene, section 4.2.3

std::int8_t random_gene(Dice& dice) {
  return static_cast<std::int8_t>(dice.below(2 * Ann::largest_gene + 1) - Ann::largest_gene);
}

void nudge(std::int8_t& gene, Dice& dice) {
  const int moved = gene + 2 * dice.below(2) - 1;
  gene = static_cast<std::int8_t>(std::clamp(moved, -Ann::largest_gene, Ann::largest_gene));
}

}  // namespace

AnnBreed::Individual AnnBreed::judged(const AnnGenome& genome) const {
  std::array<Lanes, Ann::hidden_neurons> hidden;
  std::array<Lanes, runtime::leg_angles> changes;
  Ann::respond(genome.data(), fitness.phase(), step_counts, hidden.data(), changes.data());
  Individual network{genome};
  for (int i = 0; i < runtime::leg_angles; ++i) {
    std::copy_n(changes[i].data(), phase_steps, &network.increments[i * phase_steps]);
  }
  network.judge(fitness);
  return network;
}

AnnBreed::Individual AnnBreed::random(Dice& dice) const {
  AnnGenome genome;
  for (std::int8_t& gene : genome) gene = random_gene(dice);
  return judged(genome);
}

// Fig. 19: one crossover point in each of the two layers.
AnnBreed::Individual AnnBreed::child(const Individual& first, const Individual& second,
                                     Dice& dice) const {
  AnnGenome genome = first.genome;
  for (const auto& [begin, end] :
       {std::pair{0, Ann::hidden_genes}, std::pair{Ann::hidden_genes, Ann::genes}}) {
    const int cut = begin + 1 + dice.below(end - begin - 1);
    std::copy_n(&second.genome[cut], end - cut, &genome[cut]);
  }
  for (std::int8_t& gene : genome) {
    if (dice.chance(mutation_rate)) gene = random_gene(dice);
  }
  return judged(genome);
}

// A tenth on one weight moves the end pose by degrees, so most moves nudge two or three weights of
// one neuron, whose effects can nearly cancel.
AnnBreed::Individual AnnBreed::neighbour(const Individual& parent, Dice& dice) const {
  AnnGenome genome = parent.genome;
  const int index = dice.below(Ann::genes);
  const bool hidden = index < Ann::hidden_genes;
  const int size = hidden ? Ann::per_hidden : Ann::per_output;
  const int first = index - (hidden ? index : index - Ann::hidden_genes) % size;
  nudge(genome[index], dice);
  for (int more = dice.below(4); more > 0; --more) nudge(genome[first + dice.below(size)], dice);
  return judged(genome);
}

}  // namespace gaitsmith
