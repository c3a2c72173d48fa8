#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/robot/gravity.h"
#include "core/simulation/fall.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/run.h"
#include "core/simulation/terrain.h"
#include "core/simulation/walk_measures.h"

namespace gaitsmith {
namespace {

constexpr double least_swing = 3 * degree;  // two of a servo's steps
constexpr double least_lift = 0.005;        // m

double flat_distance(const Vector3& a, const Vector3& b) {
  const double x = a[0] - b[0];
  const double y = a[1] - b[1];
  return std::sqrt(x * x + y * y);
}

// From one place to another, forwards and to the left as the robot faced at the start.
std::pair<double, double> way(const Placement& start, const Placement& from, const Placement& to) {
  const double x = to.position[0] - from.position[0];
  const double y = to.position[1] - from.position[1];
  const double cosine = std::cos(start.rotation[2]);
  const double sine = std::sin(start.rotation[2]);
  return {cosine * x + sine * y, cosine * y - sine * x};
}

}  // namespace

void WalkMeter::Moments::add(double value, double seconds) {
  sum += value * seconds;
  squares += value * value * seconds;
}

double WalkMeter::Moments::variance(double seconds) const {
  const double mean = sum / seconds;
  return std::max(0.0, squares / seconds - mean * mean);
}

WalkMeter::WalkMeter(RobotPtr robot)
    : robot_(std::move(robot)), body_length_(robot_->body_length()) {}

WalkMeter::WalkMeter(Run& run) : WalkMeter(run.robot()) {
  const auto* const physics = dynamic_cast<const PhysicsBody*>(&run.body());
  start(physics != nullptr ? physics->terrain() : Terrain(), run.frame().body, run.frame().angles);
}

const Frame& WalkMeter::step(Run& run) {
  const Frame& frame = run.frame();
  if (auto* const physics = dynamic_cast<PhysicsBody*>(&run.body())) {
    physics->watch([this, physics](double seconds) { add(physics->state(), {}, seconds); });
    run.step();
    physics->watch({});
  } else {
    run.step();
    add(frame.body, frame.angles, run.stepper().controller()->shape().step);
  }
  return frame;
}

void WalkMeter::start(const Terrain& terrain, const BodyState& state,
                      std::span<const float> angles) {
  terrain_ = terrain;
  start_ = last_ = state.placement;
  sums_ = {.physics = state.dynamics.has_value()};
  lying_ = false;
  always_stable_ = true;
  roll_ = pitch_ = vertical_acceleration_ = {};
  if (state.dynamics) angles = state.dynamics->angles;
  joints_.clear();
  for (const Joint* joint : robot_->joints()) {
    const double angle = angles[joints_.size()];
    joints_.emplace_back(joint->torque, angle, angle, angle);
  }
  feet_.clear();
  for (const Foot& foot : state.feet) feet_.emplace_back(foot, !foot.down);
}

void WalkMeter::add(const BodyState& state, std::span<const float> angles, double seconds) {
  sums_.seconds += seconds;
  if (state.dynamics && state.dynamics->blew_up) sums_.blew_up = true;
  if (state.fell) {
    // It is up again once it is nearly level, on its feet.
    const double tilt = tilt_on(terrain_, state.placement, body_length_);
    if (!sums_.fell || (!lying_ && tilt >= falling_tilt)) {
      ++sums_.falls;
      lying_ = true;
    } else if (tilt < falling_tilt / 2 && std::ranges::count(state.feet, true, &Foot::down) > 2) {
      lying_ = false;
    }
    sums_.fell = true;
  } else {
    sums_.upright_seconds = sums_.seconds;
  }
  if (sums_.blew_up) return;

  const Placement& now = state.placement;
  sums_.greatest_speed = std::max(sums_.greatest_speed, way(start_, last_, now).first / seconds);
  sums_.mean_heading_error += std::abs(now.rotation[2] - start_.rotation[2]) * seconds;
  last_ = now;
  roll_.add(now.rotation[0], seconds);
  pitch_.add(now.rotation[1], seconds);
  if (state.dynamics) vertical_acceleration_.add(state.dynamics->acceleration[2], seconds);
  if (state.margin) {
    sums_.least_margin = std::min(*state.margin, sums_.least_margin.value_or(*state.margin));
  } else {
    always_stable_ = false;
  }
  add_joints(state, angles, seconds);
  add_feet(state);
}

void WalkMeter::add_joints(const BodyState& state, std::span<const float> angles, double seconds) {
  if (state.dynamics) angles = state.dynamics->angles;
  for (std::size_t i = 0; i < joints_.size(); ++i) {
    JointTrack& joint = joints_[i];
    const double angle = angles[i];
    const double turned = angle - std::exchange(joint.angle, angle);
    sums_.joint_speed += std::abs(turned);
    joint.low = std::min(joint.low, angle);
    joint.high = std::max(joint.high, angle);
    const bool rises = joint.direction <= 0 && angle >= joint.low + least_swing;
    if (rises || (joint.direction >= 0 && angle <= joint.high - least_swing)) {
      joint.direction = rises ? 1 : -1;
      joint.low = joint.high = angle;
      ++joint.swings;
    }
    if (!state.dynamics) continue;
    const double torque = state.dynamics->torques[i];
    sums_.energy += std::max(0.0, torque * turned);
    sums_.peak_torque = std::max(sums_.peak_torque, std::abs(torque));
    sums_.peak_load = std::max(sums_.peak_load, std::abs(torque) / joint.rating);
    joint.torque += std::abs(torque) * seconds;
  }
}

void WalkMeter::add_feet(const BodyState& state) {
  double slid = 0;
  int down = 0;
  for (std::size_t i = 0; i < feet_.size(); ++i) {
    FootTrack& track = feet_[i];
    const Foot& foot = state.feet[i];
    const auto& [x, y, z] = foot.position;
    if (foot.down) {
      track.lifted = false;
      ++down;
      if (track.last.down) slid += flat_distance(foot.position, track.last.position);
    } else if (!track.lifted && z - ground_height(terrain_, x, y) >= least_lift) {
      track.lifted = true;
      ++track.lifts;
    }
    track.last = foot;
  }
  if (down > 0) sums_.slip += slid / down;
}

WalkMeasures WalkMeter::measures(std::optional<double> planned) const {
  WalkMeasures result = sums_;
  const double measured = sums_.seconds;
  if (measured == 0) return result;
  result.seconds = planned.value_or(measured);
  if (!always_stable_) result.least_margin.reset();
  if (result.blew_up) {
    result.greatest_speed = 0;
  } else {
    std::tie(result.distance, result.drift) = way(start_, start_, last_);
    result.heading = last_.rotation[2] - start_.rotation[2];
  }
  const double line = std::max(std::hypot(result.distance, result.drift), least_distance);
  result.mean_heading_error /= measured;
  result.speed = result.distance / result.seconds;
  result.body_lengths_per_second = result.speed / body_length_;
  result.drift_share = std::abs(result.drift) / std::max(std::abs(result.distance), least_distance);
  result.slip_share = result.slip / line;
  result.cost_of_transport = result.energy / (robot_->mass() * gravity * line);
  result.roll_variance = roll_.variance(measured);
  result.pitch_variance = pitch_.variance(measured);
  result.vertical_acceleration_variance = vertical_acceleration_.variance(measured);
  result.fewest_lifts = std::ranges::min(feet_, {}, &FootTrack::lifts).lifts;

  const auto count = static_cast<double>(joints_.size());
  result.joint_speed /= measured * count;
  for (const JointTrack& joint : joints_) {
    const double torque = joint.torque / measured;
    result.joint_frequency =
        std::max(result.joint_frequency, static_cast<double>(joint.swings) / 2 / measured);
    result.mean_torque += torque / count;
    result.mean_load += torque / joint.rating / count;
    result.busiest_load = std::max(result.busiest_load, torque / joint.rating);
  }
  return result;
}

}  // namespace gaitsmith
