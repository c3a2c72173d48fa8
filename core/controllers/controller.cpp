#include "core/controllers/controller.h"

#include "core/runtime/controller.h"

namespace gaitsmith {

Controller::Controller(Shape shape, Equations equations)
    : shape_(std::move(shape)), equations_(std::move(equations)) {
  const bool fades = shape_.fade_time > 0;
  std::vector<float> stage{fades ? static_cast<float>(shape_.step / shape_.fade_time) : 1};
  for (const Input& input : shape_.inputs) {
    stage.insert(stage.end(), {input.minimum, input.maximum, input.usual});
  }
  for (const Output& output : shape_.outputs) {
    const float most_change = output.speed == Output::unlimited
                                  ? Output::unlimited
                                  : static_cast<float>(output.speed * shape_.step);
    stage.insert(stage.end(), {output.minimum, output.maximum, output.rest, most_change});
    shape_.states.push_back(
        {"last_" + output.name, output.unit, State::Role::output_stage, output.rest, output.name});
  }
  shape_.states.push_back({"fade_in", Unit::none, State::Role::output_stage, fades ? 0.F : 1.F});
  equations_.table.insert(equations_.table.begin(), stage.begin(), stage.end());
  equations_.scratch += static_cast<int>(shape_.inputs.size());
}

int Controller::family_states() const {
  return static_cast<int>(shape_.states.size() - shape_.outputs.size() - 1);
}

Stepper::Stepper(ControllerPtr controller)
    : controller_(std::move(controller)), scratch_(controller_->equations().scratch) {
  const Shape& shape = controller_->shape();
  for (const Input& input : shape.inputs) inputs_.push_back(input.usual);
  for (const State& state : shape.states) state_.push_back(state.start);
  for (const Output& output : shape.outputs) outputs_.push_back(output.rest);
}

std::span<const float> Stepper::step() {
  const Equations& equations = controller_->equations();
  const runtime::Layout layout{static_cast<int>(inputs_.size()), controller_->family_states(),
                               static_cast<int>(outputs_.size())};
  runtime::step_controller(equations, layout, equations.table.data(), state_.data(), inputs_.data(),
                           outputs_.data(), scratch_.data());
  return outputs_;
}

}  // namespace gaitsmith
