// Two searches over genomes, advanced one generation at a time. Lower is better throughout.
//
// A Breed makes individuals that it has already judged:
//
//   Individual random(Dice&) const;
//   Individual child(const Individual&, const Individual&, Dice&) const;  // crossed and mutated
//   Individual neighbour(const Individual&, Dice&) const;                 // one small change
//
// An Individual has a `fitness`, by which it is judged, and a `cost` with fewer plateaus.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/optimize/dice.h"

namespace gaitsmith {

template <class Breed>
class Population {
 public:
  using Individual = Breed::Individual;

  std::span<const Individual> members() const { return members_; }
  long evaluations() const { return evaluations_; }

 protected:
  Population(const Breed& breed, int size, Dice dice) : breed_(breed), dice_(dice) {
    members_.reserve(size);
    for (; evaluations_ < size; ++evaluations_) members_.push_back(breed_.random(dice_));
  }

  Breed breed_;
  Dice dice_;
  std::vector<Individual> members_;
  long evaluations_ = 0;
};

// The two-stage binary tournament of Borrett and Beckerleg (section 5.1 and Fig. 20), on the
// fitness.
template <class Breed>
class Tournament : public Population<Breed> {
 public:
  Tournament(const Breed& breed, int size, Dice dice) : Population<Breed>(breed, size, dice) {}

  // `seen` is called with each new individual.
  void advance(auto&& seen) {
    auto& members = this->members_;
    const int size = static_cast<int>(members.size());
    const int half = size / 2;
    for (int i = size - 1; i > 0; --i) std::swap(members[i], members[this->dice_.below(i + 1)]);
    for (int i = 0; i < half; ++i) {
      if (members[half + i].fitness < members[i].fitness) std::swap(members[i], members[half + i]);
    }
    // The winners are now in the first half. A child that ties gets in, so that a population can
    // cross a plateau.
    for (int i = 0; i < half; ++i) {
      const auto child = this->breed_.child(members[i], members[(i + 1) % half], this->dice_);
      seen(child);
      if (child.fitness <= members[half + i].fitness) members[half + i] = child;
    }
    this->evaluations_ += half;
  }
};

struct Ladder {
  int rungs = 0;
  float coldest = 0;  // in units of the cost
  float hottest = 0;
  int mutations = 0;  // of each member in a generation
  int patience = 0;   // generations without progress before it starts afresh
};

// Parallel tempering, on the cost. Each member mutates on its own, and accepts a worse neighbour
// the more readily the hotter its rung. Then good members sink to the cold rungs, and stuck ones
// rise to the hot ones. Members can get worse, so the caller keeps the best that it has seen.
template <class Breed>
class Tempering : public Population<Breed> {
 public:
  Tempering(const Breed& breed, Ladder ladder, Dice dice)
      : Population<Breed>(breed, ladder.rungs, dice), ladder_(ladder) {
    for (int i = 0; i < ladder.rungs; ++i) {
      const float height = static_cast<float>(i) / static_cast<float>(ladder.rungs - 1);
      temperatures_.push_back(ladder.coldest * std::pow(ladder.hottest / ladder.coldest, height));
    }
  }

  void advance(auto&& seen) {
    restart_if_stuck();
    auto& members = this->members_;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (int round = 0; round < ladder_.mutations; ++round) {
        const auto next = this->breed_.neighbour(members[i], this->dice_);
        seen(next);
        if (accepts((next.cost - members[i].cost) / temperatures_[i])) members[i] = next;
      }
      this->evaluations_ += ladder_.mutations;
    }
    for (std::size_t hot = members.size() - 1; hot > 0; --hot) {
      const float colder_by = 1 / temperatures_[hot - 1] - 1 / temperatures_[hot];
      if (accepts((members[hot].cost - members[hot - 1].cost) * colder_by)) {
        std::swap(members[hot], members[hot - 1]);
      }
    }
  }

 private:
  void restart_if_stuck() {
    constexpr float progress = 0.9F;  // a smaller fall in the cost does not count
    const float cost = this->members_.front().cost;
    if (cost < progress * record_) {
      record_ = cost;
      stale_ = 0;
    } else if (++stale_ >= ladder_.patience) {
      for (auto& member : this->members_) member = this->breed_.random(this->dice_);
      this->evaluations_ += ladder_.rungs;
      record_ = INFINITY;
    }
  }

  // Metropolis's rule.
  bool accepts(float rise) { return rise <= 0 || this->dice_.chance(std::exp(-rise)); }

  Ladder ladder_;
  std::vector<float> temperatures_;
  float record_ = INFINITY;
  int stale_ = 0;
};

}  // namespace gaitsmith
