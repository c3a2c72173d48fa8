#include "core/analysis/step_response.h"

#include <algorithm>

#include "core/analysis/signals.h"
#include "core/base/parameters.h"

namespace gaitsmith {

StepResponse step_response(const SettledCycle& settled, std::vector<InputStep> steps,
                           double seconds, const std::stop_token& stop) {
  const Controller& controller = *settled.start.controller();
  const Shape& shape = controller.shape();
  StepResponse response{signal_table(controller), settled.start};
  const std::size_t first_input = response.table.columns.size();
  Parameters allowed;
  for (const Input& input : shape.inputs) {
    response.table.columns.push_back({.name = input.name, .unit = input.unit, .single = true});
    allowed.add({.name = input.name,
                 .unit = input.unit,
                 .minimum = input.minimum,
                 .maximum = input.maximum});
  }
  for (const InputStep& step : steps) allowed.set(step.input, static_cast<float>(step.value));
  std::ranges::stable_sort(steps, {}, &InputStep::time);

  const std::span<float> inputs = response.end.inputs();
  const int last = steps_for(controller, seconds);
  auto next = steps.begin();
  for (int row = 0; row <= last && !stop.stop_requested(); ++row) {
    if (row > 0) response.end.step();
    for (; next != steps.end() && next->time < (row + 0.5) * shape.step; ++next) {
      inputs[index_of(shape.inputs, next->input)] = static_cast<float>(next->value);
    }
    add_signal_row(response.table, row * shape.step, response.end);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      response.table.columns[first_input + i].values.push_back(inputs[i]);
    }
  }
  return response;
}

}  // namespace gaitsmith
