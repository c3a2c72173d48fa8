#include "core/simulation/walk.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {

Walk walk(Run& run, double seconds, bool keep_log) {
  const Shape& shape = run.stepper().controller()->shape();
  Walk result;
  std::vector<Column>& columns = result.log.columns;
  columns.push_back({"time", Unit::second});
  for (const Output& output : shape.outputs)
    columns.push_back({output.name, output.unit, {}, true});
  for (const char* name : {"x", "y", "z"}) columns.push_back({name, Unit::metre, {}, true});
  for (const char* name : {"roll", "pitch", "yaw"})
    columns.push_back({name, Unit::radian, {}, true});

  bool dynamic = false;
  const Placement start = run.frame().body.placement;
  for (long steps = std::max(1L, std::lround(seconds / shape.step)); steps > 0; --steps) {
    const Frame& frame = run.step();
    if (const auto margin = frame.body.margin) {
      result.least_margin = std::min(*margin, result.least_margin.value_or(*margin));
    }
    dynamic = dynamic || !frame.body.margin;
    if (!keep_log) continue;
    auto column = columns.begin();
    const auto put = [&](double value) { column++->values.push_back(value); };
    put(std::round(frame.time * 1e9) / 1e9);
    std::ranges::for_each(frame.outputs, put);
    std::ranges::for_each(frame.body.placement.position, put);
    std::ranges::for_each(frame.body.placement.rotation, put);
  }
  if (dynamic) result.least_margin.reset();
  const BodyState& end = run.frame().body;
  result.distance = end.placement.position[0] - start.position[0];
  result.drift = end.placement.position[1] - start.position[1];
  result.heading = end.placement.rotation[2] - start.rotation[2];
  result.fell = end.fell;
  return result;
}

}  // namespace gaitsmith
