#include "core/training/sine_net/rewards.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {

double paper_reward(const WalkMeasures& walk) {
  if (walk.blew_up) return NAN;
  // Vmax is 0 for a robot that never moves forwards.
  const double greatest = std::max(walk.greatest_speed, std::abs(walk.speed));
  return greatest > 0 ? 2000 * walk.speed * std::abs(walk.speed) / greatest : 0;
}

double steady_reward(const WalkMeasures& walk) {
  if (walk.blew_up) return NAN;
  if (walk.fell) return 0.2 * (walk.upright_seconds / walk.seconds - 1);
  const double progress = std::tanh(walk.body_lengths_per_second / 0.6);
  if (progress <= 0) return 0.1 * progress;

  // These start to cost well before they would spoil a real walk.
  const double slipping = std::clamp(walk.slip_share - 0.2, 0.0, 1.0);
  // Pushes and bumps tip a robot sideways, so the roll tells how near it came to a fall.
  const double rocking = std::sqrt(walk.roll_variance + 0.1 * walk.pitch_variance);
  const double dragging = std::max(0.0, 1 - walk.fewest_lifts / (1.1 * walk.seconds));
  const double trembling = std::max(0.0, walk.joint_frequency - 3.3);
  return progress * std::exp(-1.5 * slipping - 8 * rocking - 1.2 * walk.mean_heading_error -
                             0.7 * dragging - 0.5 * trembling);
}

}  // namespace gaitsmith
