#include "core/simulation/walk.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {

std::vector<Column> pose_columns(std::span<const Output> outputs) {
  std::vector<Column> columns{{"time", Unit::second}};
  for (const Output& output : outputs) columns.push_back({output.name, output.unit, {}, true});
  for (const char* name : {"x", "y", "z"}) columns.push_back({name, Unit::metre, {}, true});
  for (const char* name : {"roll", "pitch", "yaw"})
    columns.push_back({name, Unit::radian, {}, true});
  return columns;
}

void log_pose(Table& log, const Frame& frame, std::span<const float> outputs) {
  auto column = log.columns.begin();
  const auto put = [&](double value) { column++->values.push_back(value); };
  put(std::round(frame.time * 1e9) / 1e9);
  std::ranges::for_each(outputs, put);
  std::ranges::for_each(frame.body.placement.position, put);
  std::ranges::for_each(frame.body.placement.rotation, put);
}

Walk walk(Run& run, double seconds, bool keep_log,
          const std::function<void(const Frame&)>& watcher) {
  const Shape& shape = run.stepper().controller()->shape();
  Table log{pose_columns(shape.outputs)};
  WalkMeter meter(run);
  const long steps = steps_lasting(seconds, shape.step);
  for (long step = 0; step < steps; ++step) {
    const Frame& frame = meter.step(run);
    if (keep_log) log_pose(log, frame, frame.outputs);
    if (watcher) watcher(frame);
  }
  return {meter.measures(static_cast<double>(steps) * shape.step), std::move(log)};
}

}  // namespace gaitsmith
