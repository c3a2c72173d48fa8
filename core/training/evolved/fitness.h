// The fitness of one phase of one leg (Borrett and Beckerleg, section 5.2). Lower is better.
#pragma once

#include <array>

#include "core/controllers/evolved/leg_plan.h"

namespace gaitsmith {

// Degrees: the hip's ten, then the femur's, then the tibia's.
using Increments = std::array<float, runtime::leg_angles * runtime::phase_steps>;

struct FitnessTerms {
  float symmetry = 0;      // eq. 16 on the signed end pose, or eq. 26
  float height = 0;        // eq. 17
  float straightness = 0;  // eq. 18
  float stride = 0;        // eq. 19
  float lift = 0;          // eq. 29
  float smoothness = 0;    // eq. 21 or 30
  float limits = 0;        // eq. 22

  float total() const {
    return symmetry + height + straightness + stride + lift + smoothness + limits;
  }
};

struct Judgement {
  FitnessTerms terms;
  // What the default method descends: the same aims with slopes in place of the fixed penalties,
  // and a pull towards even steps, so that the feet on the ground keep pace with each other.
  float cost = 0;
};

// Lengths are millimetres on the leg scaled to `reference_length`, so that the targets ask the same
// of a large robot as of a small one.
class PhaseFitness {
 public:
  static constexpr double reference_length = 0.248;  // m, pelvis + femur + tibia
  static constexpr double usual_lift = 0.025;        // m, on such a leg

  PhaseFitness(const LegDesign& leg, int phase, double least_lift = usual_lift);

  int phase() const { return phase_; }
  Judgement operator()(const Increments& increments) const;

 private:
  struct Path;
  Path path_of(const Increments& increments) const;
  void judge_ground(const Path& path, const Increments& increments, Judgement& result) const;
  void judge_air(const Path& path, Judgement& result) const;

  LegDesign leg_;
  int phase_;
  float scale_;
  float stride_;  // how far forwards the foot should go, so negative on the ground
  float least_lift_;
};

// A genome with what it does and how well.
template <class Genome>
struct Candidate {
  Genome genome{};
  Increments increments{};
  float fitness = 0;
  float cost = 0;

  void judge(const PhaseFitness& by) {
    const Judgement judgement = by(increments);
    fitness = judgement.terms.total();
    cost = judgement.cost;
  }
};

}  // namespace gaitsmith
