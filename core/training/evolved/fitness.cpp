#include "core/training/evolved/fitness.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

namespace gaitsmith {
namespace {

using runtime::leg_angles;
using runtime::phase_steps;

// Lane 0 is the start of the phase, and lanes 1 to 10 follow its steps. The rest fill the vector.
using Lanes = Eigen::Array<float, 16, 1>;

// The paper does not print these; they are this project's own.
constexpr float penalty = 1000;
constexpr float step_penalty = 100;  // eq. 30
constexpr float least_stride = 80;

// Square degrees. An end pose this near is exact but for the rounding of ten additions.
constexpr float rounding_error = 1e-8F;

// The weights of the default method's cost.
constexpr float penalty_weight = 0.02F;
constexpr float ground_pace_weight = 0.1F;
constexpr float air_pace_weight = 0.002F;
constexpr float arch_weight = 0.02F;
constexpr float lift_margin = 0.5F;  // mm
constexpr float arch_height = 1.2F;  // of the least lift

const Lanes lane_number = Lanes::LinSpaced(0, 15);
const Lanes in_phase = (lane_number >= 1 && lane_number <= phase_steps).cast<float>();
const Lanes progress = lane_number / phase_steps;
const Lanes arch = arch_height * (progress * static_cast<float>(pi)).sin();

float square(float x) { return x * x; }
float sum_of_squares(const Lanes& error) { return (error.square() * in_phase).sum(); }

// Eqs. 17 and 18.
float unsteadiness(const Lanes& place) {
  const float mean = (place * in_phase).sum() / phase_steps;
  return square(place[0] - mean) + square(place[0] - place[phase_steps]) +
         sum_of_squares(place - mean);
}

Lanes excess(const Lanes& angle, const AngleRange& range) {
  return (angle - static_cast<float>(range.most))
      .max(static_cast<float>(range.least) - angle)
      .max(0.F);
}

}  // namespace

struct PhaseFitness::Path {
  std::array<Lanes, leg_angles> angles;
  Lanes x, y, z;  // of the foot: outwards, forwards and up
};

PhaseFitness::PhaseFitness(const LegDesign& leg, int phase, double least_lift)
    : leg_(leg),
      phase_(phase),
      scale_(static_cast<float>(1000 * reference_length /
                                (std::abs(leg.pelvis) + leg.femur + leg.tibia))),
      stride_(scale_ * static_cast<float>(leg.foot(leg.starts[1 - phase])[1] -
                                          leg.foot(leg.starts[phase])[1])),
      least_lift_(static_cast<float>(1000 * least_lift)) {}

// LegDesign::foot in lanes. The last step goes where the genome sends it, and not to the anchor.
PhaseFitness::Path PhaseFitness::path_of(const Increments& increments) const {
  Path path;
  for (int i = 0; i < leg_angles; ++i) {
    Lanes& angle = path.angles[i] = Lanes::Zero();
    const float* const change = &increments[i * phase_steps];
    runtime::accumulate(static_cast<float>(leg_.starts[phase_][i]), change, 0.F, angle.data());
    angle[phase_steps] = angle[phase_steps - 1] + change[phase_steps - 1];
  }
  constexpr auto to_radians = static_cast<float>(degree);
  const Lanes heading = (path.angles[0] + static_cast<float>(leg_.mount)) * to_radians;
  const Lanes alpha = path.angles[1] * to_radians;
  const Lanes beta = path.angles[2] * to_radians;
  const auto scaled = [&](double length) { return scale_ * static_cast<float>(length); };
  const Lanes reach =
      scaled(leg_.pelvis) + scaled(leg_.femur) * alpha.cos() + scaled(leg_.tibia) * beta.cos();
  const Lanes outwards = heading.cos();
  const Lanes forwards = heading.sin();
  path.x = reach * outwards - scaled(leg_.aside) * forwards;
  path.y = reach * forwards + scaled(leg_.aside) * outwards;
  path.z = scaled(leg_.femur) * alpha.sin() + scaled(leg_.tibia) * beta.sin();
  return path;
}

Judgement PhaseFitness::operator()(const Increments& increments) const {
  const Path path = path_of(increments);
  Judgement result;
  Lanes beyond = Lanes::Zero();
  Lanes breaches = Lanes::Zero();
  for (int i = 0; i < leg_angles; ++i) {
    const auto end = static_cast<float>(leg_.starts[1 - phase_][i]);
    result.terms.symmetry += square(path.angles[i][phase_steps] - end);
    Lanes over = excess(path.angles[i], leg_.limits[i]);
    if (i == runtime::tibia_angle) {
      over = over.max(excess(path.angles[i] - path.angles[runtime::femur_angle], leg_.knee));
    }
    beyond += over;
    breaches += over.min(1.F).ceil();
  }
  if (result.terms.symmetry < rounding_error) result.terms.symmetry = 0;
  result.terms.limits = penalty * (breaches * in_phase).sum();
  result.cost =
      result.terms.symmetry + penalty_weight * result.terms.limits + sum_of_squares(beyond);
  if (phase_ == runtime::ground_phase) {
    judge_ground(path, increments, result);
  } else {
    judge_air(path, result);
  }
  return result;
}

void PhaseFitness::judge_ground(const Path& path, const Increments& increments,
                                Judgement& result) const {
  FitnessTerms& terms = result.terms;
  terms.height = unsteadiness(path.z);
  terms.straightness = unsteadiness(path.x);
  const float needed = std::min(least_stride, -0.9F * stride_);
  terms.stride = path.y[0] - path.y[phase_steps] < needed ? penalty : 0;
  int pauses = 0;
  for (int i = 0; i < phase_steps; ++i) {
    const float motion = std::abs(increments[i]) + std::abs(increments[phase_steps + i]) +
                         std::abs(increments[2 * phase_steps + i]);
    pauses += motion == 0 ? 1 : 0;
  }
  terms.smoothness = penalty * static_cast<float>(pauses);
  result.cost += terms.height + terms.straightness + penalty_weight * terms.smoothness +
                 ground_pace_weight * sum_of_squares(path.y - path.y[0] - stride_ * progress);
}

void PhaseFitness::judge_air(const Path& path, Judgement& result) const {
  const Lanes rise = path.z - path.z[0];
  const float* const z = rise.data();
  const auto top = static_cast<int>(std::max_element(z + 1, z + phase_steps + 1) - z);
  const bool top_in_middle = top >= 5 && top <= 7;
  int wrong_steps = 0;
  for (int i = 1; i <= phase_steps; ++i) {
    const float change = z[i] - z[i - 1];
    wrong_steps += (i <= top ? change : -change) < 0 ? 1 : 0;
  }
  FitnessTerms& terms = result.terms;
  terms.symmetry += top_in_middle ? 0 : penalty;
  terms.lift = (z[top] < 0 ? penalty : 0) + (z[top] < least_lift_ ? penalty : 0);
  terms.smoothness = step_penalty * static_cast<float>(wrong_steps);
  result.cost += penalty_weight * (terms.smoothness + (top_in_middle ? 0 : step_penalty)) +
                 square(std::max(0.F, least_lift_ + lift_margin - z[top])) +
                 arch_weight * sum_of_squares(rise - least_lift_ * arch) +
                 air_pace_weight * sum_of_squares(path.y - path.y[0] - stride_ * progress);
}

}  // namespace gaitsmith
