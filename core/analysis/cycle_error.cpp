#include "core/analysis/cycle_error.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/golden_section.h"
#include "core/base/error.h"
#include "core/runtime/scalar.h"

namespace gaitsmith {
namespace {

// Straight lines between this many phases miss the 20th harmonic by 0.05% of its amplitude.
constexpr int fine_phases = 2048;
constexpr int coarse_shifts = 64;

// For each track, the output that it goes with.
std::vector<int> outputs_for(const Cycle& target, const std::vector<Output>& outputs) {
  std::vector<int> places;
  places.reserve(target.tracks.size());
  for (const Cycle::Track& track : target.tracks) places.push_back(index_of(outputs, track.name));
  const auto missing = std::ranges::find(places, -1);
  if (missing == places.end()) return places;
  if (places.size() != outputs.size()) {
    throw Error(target.tracks[missing - places.begin()].name,
                "The controller has no output for this joint of the target.",
                "Compare it with the gait that it was trained on.");
  }
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = static_cast<int>(i);
  return places;
}

Alignment align_next_cycle(const Stepper& stepper, const Cycle& target) {
  const Controller& controller = *stepper.controller();
  const Samples cycle = record_outputs(stepper, steps_for(controller, target.period));
  return Reference(target, controller.shape().outputs).align(cycle.values, cycle.step);
}

}  // namespace

Reference::Reference(const Cycle& target, const std::vector<Output>& outputs)
    : period_(target.period), fine_{static_cast<int>(outputs.size()), period_ / fine_phases} {
  const std::vector<int> places = outputs_for(target, outputs);
  std::vector<float> row(outputs.size());
  for (int k = 0; k <= fine_phases; ++k) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      row[places[i]] = static_cast<float>(target.tracks[i].at(1.0 * k / fine_phases));
    }
    fine_.add(row);
  }
  weigh(places);
}

Reference::Reference(const SettledCycle& settled)
    : period_(settled.duration),
      fine_{static_cast<int>(settled.start.outputs().size()), period_ / fine_phases} {
  const Controller& controller = *settled.start.controller();
  const Samples cycle = record_outputs(settled.start, steps_for(controller, period_) + 5);
  std::vector<float> row(fine_.width);
  for (int k = 0; k <= fine_phases; ++k) {
    // The spline needs a row before, which the first step has only one period later.
    const double place = k * fine_.step / cycle.step;
    cycle.interpolate(place < 1 ? place + period_ / cycle.step : place, row);
    fine_.add(row);
  }
  std::vector<int> all(fine_.width);
  for (int i = 0; i < fine_.width; ++i) all[i] = i;
  weigh(all);
}

void Reference::weigh(const std::vector<int>& compared) {
  const std::vector<double> scales = scales_of(fine_.ranges());
  weights_.assign(scales.size(), 0);
  for (const int i : compared) {
    weights_[i] = static_cast<float>(1 / (scales[i] * scales[i] * compared.size()));
  }
}

double Reference::mean_square(std::span<const float> outputs, double phase_step,
                              double shift) const {
  const int width = fine_.width;
  const int rows = static_cast<int>(outputs.size()) / width;
  std::vector<float> sums(width);
  for (int r = 0; r < rows; ++r) {
    const double place = runtime::wrap(shift + r * phase_step) * fine_phases;
    const int index = static_cast<int>(place);
    const auto part = static_cast<float>(place - index);
    const float* const below = &fine_.values[index * width];
    const float* const above = below + width;
    const float* const actual = &outputs[r * width];
    for (int i = 0; i < width; ++i) {
      const float gap = actual[i] - below[i] - part * (above[i] - below[i]);
      sums[i] += gap * gap;
    }
  }
  double sum = 0;
  for (int i = 0; i < width; ++i) sum += static_cast<double>(sums[i]) * weights_[i];
  return sum / std::max(rows, 1);
}

Alignment Reference::align(std::span<const float> outputs, double step) const {
  const auto at = [&](double shift) { return mean_square(outputs, step / period_, shift); };
  constexpr double spacing = 1.0 / coarse_shifts;
  Minimum best{0, std::numeric_limits<double>::infinity()};
  for (int k = 0; k < coarse_shifts; ++k) {
    best = std::ranges::min(best, Minimum{k * spacing, at(k * spacing)}, {}, &Minimum::value);
  }
  const Minimum fine = golden_section(at, best.place - spacing, best.place + spacing, 2e-6);
  best = std::ranges::min(best, fine, {}, &Minimum::value);
  return {std::sqrt(best.value), runtime::wrap(best.place)};
}

Alignment cycle_error(ControllerPtr controller, const Cycle& target, int cycles,
                      const std::stop_token& stop) {
  const int steps = steps_for(*controller, cycles * target.period);
  Stepper stepper(std::move(controller));
  for (int i = 0; i < steps && !stop.stop_requested(); ++i) stepper.step();
  return align_next_cycle(stepper, target);
}

Alignment cycle_error(const SettledCycle& settled, const Cycle& target) {
  return align_next_cycle(settled.start, target);
}

}  // namespace gaitsmith
