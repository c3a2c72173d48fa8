#include "core/simulation/run.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/simulation/arena_sensors.h"
#include "core/simulation/kinematic_body.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/wiring.h"

namespace gaitsmith {
namespace {

std::unique_ptr<Body> make_body(const RobotPtr& robot, const World& world) {
  const GroundPose start = world.arena ? world.arena->start : GroundPose();
  if (!world.physics) return make_kinematic_body(robot, start);
  auto body = std::make_unique<PhysicsBody>(robot, world.terrain);
  if (world.arena) body->start_at(start);
  return body;
}

}  // namespace

bool drives(const Controller& controller, const Robot& robot) {
  return std::ranges::max(joint_sources(controller.shape(), robot)) >= 0;
}

Run::Run(RobotPtr robot, ControllerPtr controller, const World& world)
    : robot_(std::move(robot)),
      stepper_(std::move(controller)),
      body_(make_body(robot_, world)),
      senses_(input_senses(stepper_.controller()->shape())),
      frame_{.angles = robot_->standing_angles(), .body = body_->state()} {
  connect_joints();
  set_arena(world.arena);
}

void Run::set_arena(ArenaPtr arena) {
  arena_ = std::move(arena);
  sensors_ = arena_ ? std::make_shared<ArenaSensors>(*arena_) : nullptr;
  body_->set_arena(arena_);
  sense_arena();
}

// The controller gets the reading in its next step.
void Run::sense_arena() {
  frame_.sensed =
      sensors_ ? std::make_shared<ArenaReading>(sensors_->read(frame_.body.placement, frame_.time))
               : nullptr;
}

void Run::connect_joints() {
  sources_ = joint_sources(stepper_.controller()->shape(), *robot_);
  frame_.inputs.assign_range(stepper_.inputs());
  frame_.state.assign_range(stepper_.state());
  frame_.outputs.assign_range(stepper_.outputs());
  const std::vector<float> standing = robot_->standing_angles();
  for (std::size_t joint = 0; joint < sources_.size(); ++joint) {
    if (sources_[joint] >= 0) {
      frame_.outputs[sources_[joint]] = frame_.angles[joint];
    } else {
      frame_.angles[joint] = standing[joint];
    }
  }
}

void Run::set_input(const std::string& name, double value) {
  const std::vector<Input>& inputs = stepper_.controller()->shape().inputs;
  const int index = index_of(inputs, name);
  if (index < 0) {
    std::vector<std::string> names;
    names.reserve(inputs.size());
    for (const Input& input : inputs) names.push_back(input.name);
    throw Error(name, "This controller has no such input.",
                names.empty() ? "It takes none." : "Use " + list_text(names) + ".");
  }
  const Input& input = inputs[index];
  const auto single = static_cast<float>(value);
  if (std::isnan(single) || single < input.minimum || single > input.maximum) {
    throw Error(name, number_text(value) + " is not possible.",
                std::format("Give a value from {} to {}.", input.minimum, input.maximum));
  }
  frame_.inputs[index] = stepper_.inputs()[index] = single;
  senses_[index] = -1;
}

void Run::hand_over(ControllerPtr controller, bool keep_state) {
  Stepper next(std::move(controller));
  const Shape& from = stepper_.controller()->shape();
  const Shape& to = next.controller()->shape();
  std::vector<int> senses = input_senses(to);
  for (std::size_t i = 0; i < to.inputs.size(); ++i) {
    const int old = index_of(from.inputs, to.inputs[i].name);
    if (old < 0) continue;
    next.inputs()[i] = stepper_.inputs()[old];
    senses[i] = senses_[old];
  }
  for (std::size_t i = 0; i < to.states.size(); ++i) {
    const State& state = to.states[i];
    const bool holds_a_joint = state.role == State::Role::output_stage && !state.output.empty();
    const int old = keep_state || holds_a_joint ? index_of(from.states, state.name) : -1;
    if (old >= 0) next.state()[i] = stepper_.state()[old];
  }
  stepper_ = std::move(next);
  senses_ = std::move(senses);
  start_time_ = frame_.time;
  steps_ = 0;
  connect_joints();
}

const Frame& Run::step() {
  const double seconds = stepper_.controller()->shape().step;
  if (frame_.body.dynamics) feed_inputs(read_imu(frame_.body), senses_, stepper_.inputs());
  feed_inputs(frame_.sensed ? frame_.sensed->inputs() : nothing_sensed, senses_, stepper_.inputs());
  frame_.outputs.assign_range(stepper_.step());
  frame_.inputs.assign_range(stepper_.inputs());
  frame_.state.assign_range(stepper_.state());
  frame_.time = start_time_ + static_cast<double>(++steps_) * seconds;
  for (std::size_t joint = 0; joint < sources_.size(); ++joint) {
    if (sources_[joint] >= 0) frame_.angles[joint] = frame_.outputs[sources_[joint]];
  }
  body_->advance(frame_.angles, seconds);
  frame_.body = body_->state();
  sense_arena();
  return frame_;
}

}  // namespace gaitsmith
