#include "core/simulation/physics_body.h"

#include <algorithm>
#include <cmath>

#include "core/optimize/dice.h"
#include "core/robot/gravity.h"
#include "core/robot/kinematics.h"
#include "core/robot/stance.h"
#include "core/simulation/arena_contact.h"
#include "core/simulation/engine.h"
#include "core/simulation/fall.h"
#include "core/simulation/servo.h"

namespace gaitsmith {
namespace {

using Eigen::Vector3d;

constexpr double settling_time = 0.5;  // s
constexpr double first_step = 1e-6;    // s; long enough to find the forces at the start
constexpr std::uint64_t variation_stream = 1;
// An obstacle that is put down on the robot eases it out, and does not throw it.
constexpr double deepest_contact = 0.003;  // m
constexpr std::size_t most_obstacle_contacts = 12;

}  // namespace

struct PhysicsBody::Parts {
  Engine engine;
  ContactFinder finder;
  std::vector<const Joint*> joints;
  std::vector<float> standing;
  double weight, body_length;
  std::vector<double> start;  // the engine's positions, on flat ground
  std::vector<Vector3> start_feet;
  std::vector<Servo> servos;
  std::vector<double> torques, rotors;
  std::unique_ptr<ObstacleFinder> obstacles;
  std::vector<Contact> contacts;  // with the obstacles and the ground

  explicit Parts(const Robot& robot)
      : engine(robot),
        finder(robot),
        joints(robot.joints()),
        standing(robot.standing_angles()),
        weight(robot.mass() * gravity),
        body_length(robot.body_length()),
        torques(joints.size()),
        rotors(joints.size()) {
    const Stance stance = standing_stance(robot);
    double height = 0;
    for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
      height = std::max(height, robot.legs[leg].foot_radius - stance.feet[leg][2]);
    }
    start = {0, 0, height, 1, 0, 0, 0};
    start.append_range(standing);
    start_feet = stance.feet;
  }
};

PhysicsBody::PhysicsBody(RobotPtr robot, const Terrain& terrain, double longest_step)
    : robot_(std::move(robot)),
      longest_step_(longest_step),
      parts_(std::make_unique<Parts>(*robot_)) {
  for (const Joint* joint : parts_->joints) {
    longest_step_ = std::min(longest_step_, Servo{joint->torque, joint->speed}.longest_step());
  }
  reset({});
  PhysicsBody::advance(parts_->standing, settling_time);
  // One that cannot stand falls in plain sight instead.
  if (!state_.fell) {
    parts_->start.assign_range(parts_->engine.positions());
    parts_->start[0] = parts_->start[1] = 0;
  }
  reset(terrain);
  find_support();
}

PhysicsBody::~PhysicsBody() = default;

void PhysicsBody::set_arena(const ArenaPtr& arena) {
  parts_->obstacles = arena ? std::make_unique<ObstacleFinder>(*robot_, *arena) : nullptr;
}

void PhysicsBody::start_at(const GroundPose& start) {
  const Eigen::Isometry3d move = transform_of({{start.x, start.y, 0}, {0, 0, start.heading}});
  for (Vector3& foot : parts_->start_feet) foot = from_eigen(move * to_eigen(foot));
  std::vector<double>& at = parts_->start;
  const Eigen::Quaterniond turn =
      Eigen::Quaterniond(move.linear()) * Eigen::Quaterniond(at[3], at[4], at[5], at[6]);
  std::ranges::copy(std::array{start.x, start.y, at[2], turn.w(), turn.x(), turn.y(), turn.z()},
                    at.begin());
  reset(terrain_);
  find_support();
}

void PhysicsBody::reset(const Terrain& terrain, const Variation& variation, std::uint64_t seed,
                        double x) {
  Parts& parts = *parts_;
  Dice dice(seed, variation_stream);
  std::vector<double> masses;
  std::vector<double> inertias;
  for (std::size_t link = 0; link <= parts.joints.size(); ++link) {
    masses.push_back(1 + dice.within(variation.mass));
    inertias.push_back(1 + dice.within(variation.inertia));
  }
  parts.servos.clear();
  for (const Joint* joint : parts.joints) {
    parts.servos.emplace_back(joint->torque * (1 + dice.within(variation.strength)), joint->speed);
  }

  // Beyond the level ground it is let down from its highest foothold.
  std::vector<double> positions = parts.start;
  positions[0] += x;
  double highest = ground_height(terrain, positions[0], positions[1]);
  for (const Vector3& foot : parts.start_feet) {
    highest = std::max(highest, ground_height(terrain, x + foot[0], foot[1]));
  }
  positions[2] += highest;
  parts.engine.reset(positions, masses, inertias);

  terrain_ = terrain;
  friction_ = variation.friction;
  push_ = {};
  knock_ = {};
  state_ = {.feet = std::vector<Foot>(robot_->legs.size()),
            .dynamics = Dynamics{.angles = parts.standing,
                                 .torques = std::vector<float>(parts.joints.size())}};
  read_pose();
  step(parts.standing, first_step);
  time_ = 0;
}

void PhysicsBody::turn_over() {
  if (state_.dynamics->blew_up) return;
  std::vector<double> at(std::from_range, parts_->engine.positions());
  at[2] += robot_->legs.front().length() / 4;
  const Eigen::Quaterniond turn =
      Eigen::AngleAxisd(state_.placement.rotation[2], Vector3d::UnitZ()) *
      Eigen::AngleAxisd(pi, Vector3d::UnitX());
  std::ranges::copy(std::array{turn.w(), turn.x(), turn.y(), turn.z()}, at.begin() + 3);
  const std::vector<double> ones(parts_->joints.size() + 1, 1);
  parts_->engine.reset(at, ones, ones);
}

int PhysicsBody::steps_in(double seconds) const {
  return std::max(1, static_cast<int>(std::ceil(seconds / longest_step_ - 1e-4)));
}

void PhysicsBody::advance(std::span<const float> angles, double seconds) {
  const int steps = steps_in(seconds);
  state_.collision.reset();
  for (int i = 0; i < steps; ++i) {
    step(angles, seconds / steps);
    if (i + 1 == steps) find_support();
    if (watcher_) watcher_(seconds / steps);
  }
}

void PhysicsBody::step(std::span<const float> angles, double seconds) {
  Parts& parts = *parts_;
  Engine& engine = parts.engine;
  Dynamics& dynamics = *state_.dynamics;
  const double knocked =
      std::min(time_ + seconds, knock_.start + knock_.duration) - std::max(time_, knock_.start);
  time_ += seconds;
  if (dynamics.blew_up) return;

  const auto positions = engine.positions().subspan(Engine::body_positions);
  const auto speeds = engine.velocities().subspan(Engine::body_velocities);
  for (std::size_t joint = 0; joint < parts.servos.size(); ++joint) {
    const Servo& servo = parts.servos[joint];
    parts.torques[joint] = servo.torque(angles[joint] - positions[joint], speeds[joint]);
    // The second term makes the damping implicit, in a way that the contact solver sees.
    parts.rotors[joint] = servo.inertia() + seconds * servo.damping();
  }

  const Eigen::Isometry3d& body = engine.frames().front();
  const bool knocks = knocked > 1e-12;
  const Vector3d push = to_eigen(push_) + (knocks ? knocked / seconds : 0) * to_eigen(knock_.force);
  const std::span<Contact> contacts = find_contacts();
  if (!engine.step({parts.torques, parts.rotors, contacts, friction_, push,
                    body * Vector3d(0, 0, knocks ? knock_.height : 0)},
                   seconds)) {
    dynamics.blew_up = state_.fell = true;
    return;
  }

  std::ranges::copy(parts.torques, dynamics.torques.begin());
  dynamics.push = from_eigen(push);
  dynamics.acceleration = engine.acceleration();
  for (Foot& foot : state_.feet) foot = {};
  double on_body = 0;
  for (const Contact& contact : contacts) {
    if (contact.link == 0) on_body += contact.force.z();
    if (contact.foot < 0 || contact.force.isZero()) continue;
    Foot& foot = state_.feet[contact.foot];
    foot.force = from_eigen(to_eigen(foot.force) + contact.force);
    foot.down = true;
  }
  read_pose();
  state_.fell = state_.fell || on_body > parts.weight / 2 ||
                tilt_on(terrain_, state_.placement, parts.body_length) >= falling_tilt;
}

std::span<Contact> PhysicsBody::find_contacts() {
  Parts& parts = *parts_;
  const std::span<Contact> ground = parts.finder.find(terrain_, parts.engine.frames());
  if (!parts.obstacles) return ground;
  parts.contacts.clear();
  for (const auto& [object, contact] : parts.obstacles->find(parts.engine.frames())) {
    if (parts.contacts.empty()) state_.collision = {object, from_eigen(contact.point)};
    parts.contacts.emplace_back(contact).depth = std::min(contact.depth, deepest_contact);
    if (parts.contacts.size() == most_obstacle_contacts) break;
  }
  parts.contacts.append_range(ground);
  return parts.contacts;
}

void PhysicsBody::read_pose() {
  const Engine& engine = parts_->engine;
  const Eigen::Isometry3d& body = engine.frames().front();
  const double yaw = state_.placement.rotation[2];
  state_.placement = {
      from_eigen(body.translation()),
      {std::atan2(body(2, 1), body(2, 2)), -std::asin(std::clamp(body(2, 0), -1.0, 1.0)),
       yaw + std::remainder(std::atan2(body(1, 0), body(0, 0)) - yaw, 2 * pi)}};
  state_.centre_of_mass = engine.centre_of_mass();

  Dynamics& dynamics = *state_.dynamics;
  std::ranges::copy(engine.velocities().first<3>(), dynamics.velocity.begin());
  std::ranges::copy(engine.velocities().subspan<3, 3>(), dynamics.spin.begin());
  std::ranges::copy(engine.positions().subspan(Engine::body_positions), dynamics.angles.begin());

  std::size_t link = 0;
  for (std::size_t i = 0; i < state_.feet.size(); ++i) {
    const Leg& leg = robot_->legs[i];
    link += leg.joints.size();
    state_.feet[i].position = from_eigen(engine.frames()[link] * to_eigen(leg.foot));
    state_.feet[i].position[2] -= leg.foot_radius;
  }
}

void PhysicsBody::find_support() {
  std::vector<Vector3> positions;
  std::vector<int> down;
  for (const Foot& foot : state_.feet) {
    if (foot.down) down.push_back(static_cast<int>(positions.size()));
    positions.push_back(foot.position);
  }
  Support support = support_of(positions, std::move(down), state_.centre_of_mass);
  state_.support = std::move(support.corners);
  state_.margin = support.margin;
}

}  // namespace gaitsmith
