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

  WalkMeter meter(run);
  const long steps = steps_lasting(seconds, shape.step);
  for (long step = 0; step < steps; ++step) {
    const Frame& frame = meter.step(run);
    if (!keep_log) continue;
    auto column = columns.begin();
    const auto put = [&](double value) { column++->values.push_back(value); };
    put(std::round(frame.time * 1e9) / 1e9);
    std::ranges::for_each(frame.outputs, put);
    std::ranges::for_each(frame.body.placement.position, put);
    std::ranges::for_each(frame.body.placement.rotation, put);
  }
  static_cast<WalkMeasures&>(result) = meter.measures(static_cast<double>(steps) * shape.step);
  return result;
}

}  // namespace gaitsmith
