#include "core/simulation/kinematic_body.h"

#include <algorithm>
#include <cmath>

#include "core/robot/kinematics.h"
#include "core/robot/stance.h"
#include "core/simulation/arena_contact.h"
#include "core/simulation/fall.h"

namespace gaitsmith {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using Points = std::vector<Vector3d>;

constexpr double touch = 0.008;        // of a leg's length: a foot this near the ground is down
constexpr double tipping_rate = 3;     // rad/s
constexpr int most_shifts = 64;        // in one step, out of obstacles; a narrow wedge takes many
constexpr double shift_margin = 1e-6;  // m

double cross(const Vector2d& a, const Vector2d& b) { return a.x() * b.y() - a.y() * b.x(); }

double lowest(const Points& points) {
  return std::ranges::min(points, {}, [](const Vector3d& point) { return point.z(); }).z();
}

// The three feet that the robot would come to rest on: of the triangles under its centre of mass,
// the one that is lowest there.
std::optional<std::array<int, 3>> resting_feet(const Points& feet, const Vector3d& centre) {
  std::optional<std::array<int, 3>> best;
  double least_height = 0;
  const auto area = [&](int a, int b) {
    return cross((feet[a] - centre).head<2>(), (feet[b] - centre).head<2>());
  };
  for (int a = 0; a < std::ssize(feet); ++a) {
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        Vector3d shares(area(b, c), area(c, a), area(a, b));
        if (std::abs(shares.sum()) < 1e-9) continue;
        shares /= shares.sum();
        const double height = shares.dot(Vector3d(feet[a].z(), feet[b].z(), feet[c].z()));
        if (shares.minCoeff() < -1e-9 || (best && height >= least_height)) continue;
        best = {a, b, c};
        least_height = height;
      }
    }
  }
  return best;
}

class KinematicBody : public Body {
 public:
  KinematicBody(RobotPtr robot, const GroundPose& start)
      : robot_(std::move(robot)), touch_(touch * robot_->legs.front().length()) {
    state_.placement = {{start.x, start.y, 0}, {0, 0, start.heading}};
    const Posture posture = posture_of(*robot_, robot_->standing_angles());
    if (const auto up = resting_up(posture, true)) up_ = *up;
    settle(posture);
  }

  const BodyState& state() const override { return state_; }

  void advance(std::span<const float> angles, double seconds) override {
    const Posture posture = posture_of(*robot_, angles);
    if (const auto up = resting_up(posture, false)) {
      const double change = (*up - up_).norm();
      const double most = tipping_rate * seconds;
      up_ = change <= most ? *up : (up_ + most / change * (*up - up_)).normalized();
    }
    follow_feet(soles(posture));
    settle(posture);
    state_.collision.reset();
    if (finder_ && finder_->near(state_.placement.position)) leave_obstacles(posture);
  }

  void set_arena(const ArenaPtr& arena) override {
    finder_ = arena ? std::make_unique<ObstacleFinder>(*robot_, *arena) : nullptr;
  }

 private:
  // Shifts the robot out of its deepest contact, until it has none.
  void leave_obstacles(const Posture& posture) {
    std::vector<Eigen::Isometry3d> frames{transform_of(state_.placement)};
    for (const Eigen::Isometry3d& link : posture.links) frames.push_back(frames.front() * link);
    for (int i = 0; i < most_shifts; ++i) {
      const std::span<const ObstacleContact> found = finder_->find(frames);
      if (found.empty()) break;
      const auto& [object, contact] = found.front();
      if (i == 0) state_.collision = {object, from_eigen(contact.point)};
      const Vector3d shift = (contact.depth + shift_margin) * contact.normal;
      for (Eigen::Isometry3d& frame : frames) frame.pretranslate(shift);
    }
    if (!state_.collision) return;
    state_.placement.position = from_eigen(frames.front().translation());
    settle(posture);
  }

  Vector3 roll_and_pitch() const { return {std::atan2(up_.y(), up_.z()), -std::asin(up_.x()), 0}; }
  Eigen::Matrix3d tilt() const { return transform_of({{}, roll_and_pitch()}).linear(); }

  // The feet's lowest points from the body's origin, in a level frame that turns with the body.
  Points soles(const Posture& posture) const {
    const Eigen::Matrix3d level = tilt();
    Points points;
    points.reserve(posture.feet.size());
    for (std::size_t leg = 0; leg < posture.feet.size(); ++leg) {
      points.emplace_back(level * posture.feet[leg] -
                          robot_->legs[leg].foot_radius * Vector3d::UnitZ());
    }
    return points;
  }

  // The world's up in the body's frame once it rests on three feet; none if it holds its attitude.
  std::optional<Vector3d> resting_up(const Posture& posture, bool at_start) {
    const Points feet = soles(posture);
    const auto triangle = resting_feet(feet, tilt() * posture.centre_of_mass);
    if (!triangle) {
      state_.fell = true;
      return std::nullopt;
    }
    const auto [a, b, c] = *triangle;
    Vector3d normal = (feet[b] - feet[a]).cross(feet[c] - feet[a]).normalized();
    if (normal.z() < 0) normal = -normal;
    Vector3d up = tilt().transpose() * normal;

    // A trotting robot does not drop onto a foot that it is swinging. So the body leans on one of
    // the higher feet only where that levels it, where most feet agree, or where it must tip.
    const double ground = lowest(feet);
    const double top = std::ranges::max(feet, {}, [](const Vector3d& p) { return p.z(); }).z();
    const bool leans = std::max({feet[a].z(), feet[b].z(), feet[c].z()}) > (ground + top) / 2;
    const auto agreeing = std::ranges::count_if(
        feet, [&](const Vector3d& foot) { return normal.dot(foot - feet[a]) < touch_ / 10; });
    const bool tips = state_.margin.value_or(0) < -0.05 * robot_->body_length();
    if (at_start || !leans || up.z() > up_.z() || agreeing >= 5 || tips) return up;
    return std::nullopt;
  }

  // The rigid motion over the ground under which the feet that stay down slip least.
  void follow_feet(const Points& feet) {
    const double ground = lowest(feet);
    Eigen::ArrayXd weights(feet.size());
    for (int leg = 0; leg < weights.size(); ++leg) {
      weights[leg] = std::max(feet[leg].z() - ground, state_.feet[leg].position[2]);
    }
    weights = (1 - (weights - weights.minCoeff()) / touch_).max(0).square().square().eval();
    weights /= weights.sum();

    const auto before = [&](int leg) -> Vector2d {
      return to_eigen(state_.feet[leg].position).head<2>();
    };
    Vector2d world_middle = Vector2d::Zero();
    Vector2d body_middle = Vector2d::Zero();
    for (int leg = 0; leg < weights.size(); ++leg) {
      world_middle += weights[leg] * before(leg);
      body_middle += weights[leg] * feet[leg].head<2>();
    }
    double& yaw = state_.placement.rotation[2];
    const Eigen::Matrix2d heading = Eigen::Rotation2Dd(yaw).toRotationMatrix();
    double turning = 0;
    double agreeing = 1e-12;  // one foot alone leaves the heading as it is
    for (int leg = 0; leg < weights.size(); ++leg) {
      const Vector2d arm = heading * (feet[leg].head<2>() - body_middle);
      turning += weights[leg] * cross(arm, before(leg) - world_middle);
      agreeing += weights[leg] * arm.dot(before(leg) - world_middle);
    }
    yaw += std::atan2(turning, agreeing);
    const Vector2d position = world_middle - Eigen::Rotation2Dd(yaw) * body_middle;
    state_.placement.position = {position.x(), position.y(), 0};
  }

  // Lowers the body until a foot touches, and works out the rest of the state.
  void settle(const Posture& posture) {
    Placement& placement = state_.placement;
    const Vector3 attitude = roll_and_pitch();
    placement.rotation = {attitude[0], attitude[1], placement.rotation[2]};
    placement.position[2] = -lowest(soles(posture));
    const Eigen::Isometry3d to_world = transform_of(placement);
    state_.centre_of_mass = from_eigen(to_world * posture.centre_of_mass);

    state_.feet.clear();
    std::vector<Vector3> positions;
    std::vector<int> down;
    for (int leg = 0; leg < std::ssize(posture.feet); ++leg) {
      Vector3& position = positions.emplace_back(from_eigen(to_world * posture.feet[leg]));
      position[2] -= robot_->legs[leg].foot_radius;
      if (state_.feet.emplace_back(position, position[2] < touch_).down) down.push_back(leg);
    }
    Support support = support_of(positions, std::move(down), state_.centre_of_mass);
    state_.support = std::move(support.corners);
    state_.margin = support.margin;
    state_.fell = state_.fell || up_.z() < std::cos(falling_tilt) || placement.position[2] < 0;
  }

  RobotPtr robot_;
  double touch_;
  Vector3d up_ = Vector3d::UnitZ();  // the world's, in the body's frame
  BodyState state_;
  std::unique_ptr<ObstacleFinder> finder_;
};

}  // namespace

std::unique_ptr<Body> make_kinematic_body(RobotPtr robot, const GroundPose& start) {
  return std::make_unique<KinematicBody>(std::move(robot), start);
}

}  // namespace gaitsmith
