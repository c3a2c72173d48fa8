// A controller's signals over a stretch of time.
#pragma once

#include <span>
#include <vector>

#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

// Rows of equal width, evenly spaced in time.
struct Samples {
  int width = 0;
  double step = 0;  // s between rows
  std::vector<float> values;

  int rows() const { return width > 0 ? static_cast<int>(values.size()) / width : 0; }
  std::span<const float> row(int index) const {
    return std::span(values).subspan(static_cast<std::size_t>(index) * width, width);
  }
  void add(std::span<const float> row) { values.append_range(row); }
  // The row at a place between rows, by a Catmull-Rom spline.
  void interpolate(double place, std::span<float> result) const;
  // The greatest less the least value of each column, from that row on.
  std::vector<double> ranges(int first_row = 0) const;
};

// The present outputs, and then those after each step: `rows` in all.
Samples record_outputs(Stepper stepper, int rows);

// The nearest whole number of steps, and at least one.
int steps_for(const Controller& controller, double seconds);

// Signals that move by less than this count as still: 0.06 degrees for a joint.
inline constexpr double least_motion = 1e-3;

// What each signal is divided by before it is compared: its range. One that is still has no range
// of its own, and takes the widest.
std::vector<double> scales_of(std::vector<double> ranges);

// The columns `time`, the outputs and the family's states; and a row for them.
Table signal_table(const Controller& controller);
void add_signal_row(Table& table, double time, const Stepper& stepper);

}  // namespace gaitsmith
