#include "core/deploy/csv_exporter.h"

#include <algorithm>
#include <cmath>

#include "core/base/table.h"

namespace gaitsmith {
namespace {

constexpr int settling_cycles = 100;

std::string obstacle(const Controller& controller) {
  return controller.period() > 0 ? "" : "It has no cycle to write as a table.";
}

// One row for each step. A period that is not a whole number of steps is divided evenly instead, so
// that the table still closes on itself.
Table settled_cycle(const ControllerPtr& controller) {
  const Shape& shape = controller->shape();
  const double period = controller->period();
  const int rows = std::max(1, static_cast<int>(std::lround(period / shape.step)));
  const bool whole = std::abs(period / shape.step - rows) < 1e-4;
  const double steps = whole ? rows : period / shape.step;

  Table table{{{.name = "time", .unit = Unit::second, .single = true}}};
  for (const Output& output : shape.outputs) {
    table.columns.push_back({.name = output.name, .unit = output.unit, .single = true});
  }
  Stepper stepper(controller);
  std::vector<float> before;
  const double first = steps * (settling_cycles + std::ceil(shape.fade_time / period));
  long taken = 0;
  for (int row = 0; row < rows; ++row) {
    const double position = first + steps * row / rows;
    for (; static_cast<double>(taken) < position; ++taken) {
      before.assign_range(stepper.outputs());
      stepper.step();
    }
    table.columns[0].values.push_back(period * row / rows);
    for (std::size_t i = 0; i < before.size(); ++i) {
      table.columns[i + 1].values.push_back(
          std::lerp(stepper.outputs()[i], before[i], static_cast<double>(taken) - position));
    }
  }
  return table;
}

std::vector<ExportedFile> generate(const ExportRequest& request) {
  return {{"gait.csv", csv_text(settled_cycle(request.controller))}};
}

}  // namespace

Exporter csv_exporter() {
  return {.format = "csv",
          .label = "CSV table",
          .help = "One settled cycle as a table of time in seconds and joint angles in radians.",
          .uses_prefix = false,
          .obstacle = obstacle,
          .generate = generate};
}

}  // namespace gaitsmith
