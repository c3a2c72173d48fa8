#include "core/training/matsuoka/paper_objective.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <Eigen/Core>

namespace gaitsmith {
namespace {

constexpr int cycle_steps = PaperModel::steps_per_cycle;
constexpr int shifts_per_step = 4;
constexpr int shifts = cycle_steps * shifts_per_step;
constexpr double frequency_tolerance = 0.1;

Eigen::Map<const Eigen::ArrayXf> array_of(std::span<const float> values) {
  return {values.data(), std::ssize(values)};
}

// Eq. 35 as a share of the target's frequency, switched off once it is small. Adds its gradient.
double frequency_penalty(const MatsuokaNetwork& network, MatsuokaNetwork& gradient) {
  const double frequency = 1 / estimated_period(network);
  if (std::abs(frequency - 1) <= frequency_tolerance) return 0;

  // Eq. 36 is omega = sqrt(q - 1) / Ta, with q = (1 + Ta / Tr) beta / wfe.
  const double rise = network.rise_time;
  const double adaptation = network.adaptation_time;
  const double q = (1 + adaptation / rise) * network.adaptation_gain / network.mutual_inhibition;
  const double by_log_omega = std::copysign(frequency, frequency - 1);
  const double by_log_q = by_log_omega * q / (2 * std::max(q - 1, 1.0));  // as estimated_period
  gradient.rise_time -= by_log_q * adaptation / (rise * (rise + adaptation));
  gradient.adaptation_time += by_log_q / (rise + adaptation) - by_log_omega / adaptation;
  gradient.adaptation_gain += by_log_q / network.adaptation_gain;
  gradient.mutual_inhibition -= by_log_q / network.mutual_inhibition;
  return std::abs(frequency - 1);
}

}  // namespace

PaperObjective::PaperObjective(int outputs, const Target& target, int fitted_cycles)
    : outputs_(outputs),
      fitted_cycles_(fitted_cycles),
      by_outputs_(fitted_cycles * cycle_steps * outputs) {
  for (int within = 0; within < shifts_per_step; ++within) {
    for (int step = 0; step < 2 * cycle_steps; ++step) {
      const double phase = (1.0 * step * shifts_per_step + within) / shifts;
      for (int i = 0; i < outputs; ++i) target_.push_back(static_cast<float>(target(i, phase)));
    }
  }
}

std::span<const float> PaperObjective::shifted_target(int shift) const {
  const int first = shift % shifts_per_step * 2 * cycle_steps + shift / shifts_per_step;
  return std::span(target_).subspan(first * outputs_, cycle_steps * outputs_);
}

// What is nearest to the mean of the cycles is nearest to them all.
int PaperObjective::best_shift(std::span<const float> outputs) const {
  const Eigen::ArrayXf mean =
      Eigen::Map<const Eigen::ArrayXXf>(outputs.data(), cycle_steps * outputs_, fitted_cycles_)
          .rowwise()
          .mean();
  int best = 0;
  float least = std::numeric_limits<float>::infinity();
  for (int shift = 0; shift < shifts; ++shift) {
    const float distance = (mean - array_of(shifted_target(shift))).square().sum();
    if (distance < least) {
      least = distance;
      best = shift;
    }
  }
  return best;
}

PaperLoss PaperObjective::operator()(const PaperModel& model) {
  const MatsuokaNetwork network = normalise(model);
  const int steps = fitted_cycles_ * cycle_steps;
  const std::span<const float> outputs = tape_.forward(network, cycle_steps, steps);
  const int shift = best_shift(outputs);

  using View = Eigen::Map<Eigen::ArrayXXf>;
  View cycles(by_outputs_.data(), cycle_steps * outputs_, fitted_cycles_);
  std::ranges::copy(outputs, by_outputs_.begin());
  cycles.colwise() -= array_of(shifted_target(shift));

  View gaps(by_outputs_.data(), outputs_, steps);
  PaperLoss result{.shift = 1.0 * shift / shifts};
  for (auto gap : gaps.colwise()) {
    const float square = gap.square().mean();
    const float distance = std::sqrt(square + 1e-12F);
    result.error += square;
    result.loss += distance;
    gap *= 1 / (distance * static_cast<float>(gaps.size()));
  }
  result.error = std::sqrt(result.error / steps);

  MatsuokaNetwork by_network = tape_.backward(network, by_outputs_);
  result.loss = result.loss / steps + frequency_penalty(network, by_network);
  result.gradient = gradient_of_values(model, network, by_network);
  return result;
}

}  // namespace gaitsmith
