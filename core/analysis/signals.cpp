#include "core/analysis/signals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/runtime/spline.h"

namespace gaitsmith {

void Samples::interpolate(double place, std::span<float> result) const {
  const int last = rows() - 1;
  const int index = std::clamp(static_cast<int>(place), 0, last);
  std::ranges::fill(result, 0.F);
  for (int k = 0; k < 4; ++k) {
    // The spline is linear in its samples, so each row's weight is its answer to a lone 1.
    std::array<float, 4> lone{};
    lone[k] = 1;
    const auto weight =
        static_cast<float>(runtime::closed_spline(lone.data(), 4, (1 + place - index) / 4));
    const std::span<const float> source = row(std::clamp(index - 1 + k, 0, last));
    for (int i = 0; i < width; ++i) result[i] += weight * source[i];
  }
}

std::vector<double> Samples::ranges(int first_row) const {
  auto low = std::ranges::to<std::vector>(row(first_row));
  auto high = low;
  for (int r = first_row; r < rows(); ++r) {
    const std::span<const float> source = row(r);
    for (int i = 0; i < width; ++i) {
      low[i] = std::min(low[i], source[i]);
      high[i] = std::max(high[i], source[i]);
    }
  }
  std::vector<double> result(width);
  for (int i = 0; i < width; ++i) result[i] = static_cast<double>(high[i]) - low[i];
  return result;
}

Samples record_outputs(Stepper stepper, int rows) {
  Samples samples{static_cast<int>(stepper.outputs().size()), stepper.controller()->shape().step};
  samples.add(stepper.outputs());
  for (int r = 1; r < rows; ++r) samples.add(stepper.step());
  return samples;
}

int steps_for(const Controller& controller, double seconds) {
  return std::max(1, static_cast<int>(std::lround(seconds / controller.shape().step)));
}

std::vector<double> scales_of(std::vector<double> ranges) {
  const double widest = std::ranges::max(ranges);
  std::ranges::replace_if(
      ranges, [](double range) { return range < least_motion; },
      widest < least_motion ? 1 : widest);
  return ranges;
}

Table signal_table(const Controller& controller) {
  const Shape& shape = controller.shape();
  Table table{{{"time", Unit::second}}};
  for (const Output& output : shape.outputs) {
    table.columns.push_back({.name = output.name, .unit = output.unit, .single = true});
  }
  for (const State& state : std::span(shape.states).first(controller.family_states())) {
    table.columns.push_back({.name = state.name, .unit = state.unit, .single = true});
  }
  return table;
}

void add_signal_row(Table& table, double time, const Stepper& stepper) {
  auto column = table.columns.begin();
  (column++)->values.push_back(time);
  for (const float value : stepper.outputs()) (column++)->values.push_back(value);
  for (const float value : stepper.state().first(stepper.controller()->family_states())) {
    (column++)->values.push_back(value);
  }
}

}  // namespace gaitsmith
