// How circuits and networks are made, crossed and mutated; see optimize/genetic.h.
#pragma once

#include "core/controllers/evolved/ann_controller.h"
#include "core/controllers/evolved/ehw_controller.h"
#include "core/optimize/genetic.h"
#include "core/training/evolved/fitness.h"

namespace gaitsmith {

struct CircuitBreed {
  using Walker = EhwController;
  using Individual = Candidate<CircuitGenome>;
  static constexpr Ladder ladder{
      .rungs = 4, .coldest = 1, .hottest = 10, .mutations = 250, .patience = 25};

  PhaseFitness fitness;

  Individual judged(const CircuitGenome& genome) const;
  Individual random(Dice& dice) const;
  Individual child(const Individual& first, const Individual& second, Dice& dice) const;
  Individual neighbour(const Individual& parent, Dice& dice) const;
};

struct AnnBreed {
  using Walker = AnnController;
  using Individual = Candidate<AnnGenome>;
  static constexpr Ladder ladder{
      .rungs = 5, .coldest = 2, .hottest = 50, .mutations = 200, .patience = 50};

  PhaseFitness fitness;

  Individual judged(const AnnGenome& genome) const;
  Individual random(Dice& dice) const;
  Individual child(const Individual& first, const Individual& second, Dice& dice) const;
  Individual neighbour(const Individual& parent, Dice& dice) const;
};

}  // namespace gaitsmith
