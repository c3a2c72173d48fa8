#include "core/simulation/run.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/simulation/kinematic_body.h"

namespace gaitsmith {
namespace {

// A recording's column may carry a joint's name, yet has no servo until it is bound.
int source_of(const Controller& controller, const Joint& joint) {
  const std::vector<Output>& outputs = controller.shape().outputs;
  const int index = index_of(outputs, joint.name);
  return index >= 0 && outputs[index].speed != Output::unlimited ? index : -1;
}

}  // namespace

bool drives(const Controller& controller, const Robot& robot) {
  return std::ranges::any_of(
      robot.joints(), [&](const Joint* joint) { return source_of(controller, *joint) >= 0; });
}

Run::Run(RobotPtr robot, ControllerPtr controller, const World& /*world*/)
    : robot_(std::move(robot)),
      stepper_(std::move(controller)),
      body_(make_kinematic_body(robot_)),
      frame_{.angles = robot_->standing_angles(), .body = body_->state()} {
  connect_joints();
}

void Run::connect_joints() {
  sources_.clear();
  frame_.inputs.assign_range(stepper_.inputs());
  frame_.state.assign_range(stepper_.state());
  frame_.outputs.assign_range(stepper_.outputs());
  for (const Joint* joint : robot_->joints()) {
    float& angle = frame_.angles[sources_.size()];
    const int source = sources_.emplace_back(source_of(*stepper_.controller(), *joint));
    if (source >= 0) {
      frame_.outputs[source] = angle;
    } else {
      angle = static_cast<float>(joint->standing);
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
}

void Run::hand_over(ControllerPtr controller, bool keep_state) {
  Stepper next(std::move(controller));
  const Shape& from = stepper_.controller()->shape();
  const Shape& to = next.controller()->shape();
  for (std::size_t i = 0; i < to.inputs.size(); ++i) {
    const int old = index_of(from.inputs, to.inputs[i].name);
    if (old >= 0) next.inputs()[i] = stepper_.inputs()[old];
  }
  for (std::size_t i = 0; i < to.states.size(); ++i) {
    const State& state = to.states[i];
    const bool holds_a_joint = state.role == State::Role::output_stage && !state.output.empty();
    const int old = keep_state || holds_a_joint ? index_of(from.states, state.name) : -1;
    if (old >= 0) next.state()[i] = stepper_.state()[old];
  }
  stepper_ = std::move(next);
  start_time_ = frame_.time;
  steps_ = 0;
  connect_joints();
}

const Frame& Run::step() {
  const double seconds = stepper_.controller()->shape().step;
  frame_.outputs.assign_range(stepper_.step());
  frame_.inputs.assign_range(stepper_.inputs());
  frame_.state.assign_range(stepper_.state());
  frame_.time = start_time_ + static_cast<double>(++steps_) * seconds;
  for (std::size_t joint = 0; joint < sources_.size(); ++joint) {
    if (sources_[joint] >= 0) frame_.angles[joint] = frame_.outputs[sources_[joint]];
  }
  body_->advance(frame_.angles, seconds);
  frame_.body = body_->state();
  return frame_;
}

}  // namespace gaitsmith
