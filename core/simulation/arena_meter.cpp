#include "core/simulation/arena_meter.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr double pause = 2;          // s; of a stop, and between two collisions
constexpr double sample_time = 0.1;  // s
constexpr double most_shift = 0.02;  // m in that pause, which a walk covers in 0.4 s
constexpr double most_turn = 6 * degree;
constexpr double haunt_reach = 0.3;  // m
constexpr double least_stuck = 20;   // s; a whole turn on the spot takes less
constexpr double lamp_reach = 0.8;   // m

double distance(const GroundPose& a, const GroundPose& b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace

void ArenaMeter::add(const Frame& frame) {
  if (frame.body.collision) {
    if (!touched_at_ || frame.time - *touched_at_ >= pause) ++collisions_;
    touched_at_ = frame.time;
  }
  const Placement& body = frame.body.placement;
  now_ = {frame.time, {body.position[0], body.position[1], body.rotation[2]}};
  if (!haunt_ || distance(haunt_->pose, now_.pose) > haunt_reach * scale_) haunt_ = now_;
  if (!samples_.empty() && frame.time - samples_.back().time < sample_time) return;
  samples_.push_back(now_);
  while (samples_.size() > 1 && frame.time - samples_[1].time >= pause) samples_.pop_front();
  const auto here = [&](const Sample& sample) {
    return distance(sample.pose, now_.pose) < most_shift * scale_ &&
           std::abs(sample.pose.heading - now_.pose.heading) < most_turn;
  };
  if (frame.time - samples_.front().time < pause || !std::ranges::all_of(samples_, here)) {
    stopped_at_.reset();
  } else if (!stopped_at_) {
    stopped_at_ = samples_.front().time;
  }
}

ArenaMeasures ArenaMeter::measures(const Arena& arena) const {
  ArenaMeasures result{.collisions = collisions_, .stopped_at = stopped_at_};
  for (const ArenaObject& object : arena.objects) {
    if (object.is_solid()) continue;
    const double away = distance(object.pose, now_.pose);
    result.lamp_distance = std::min(away, result.lamp_distance.value_or(away));
  }
  result.at_lamp =
      stopped_at_ && result.lamp_distance && *result.lamp_distance <= lamp_reach * scale_;
  if (haunt_ && !result.at_lamp && now_.time - haunt_->time >= least_stuck) {
    result.stuck_for = now_.time - haunt_->time;
  }
  return result;
}

}  // namespace gaitsmith
