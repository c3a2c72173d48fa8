#include <QTemporaryDir>
#include <cmath>

#include <benchmark/benchmark.h>

#include "core/base/files.h"
#include "core/gait/recording_average.h"

namespace gaitsmith {
namespace {

// That many rows of 18 joints at 200 Hz, with a period of 0.937 s.
std::string write_recording(const QTemporaryDir& folder, std::int64_t rows) {
  Table table{{{"time"}}};
  for (int joint = 0; joint < 18; ++joint) {
    table.columns.push_back({.name = "joint_" + std::to_string(joint), .single = true});
  }
  for (int row = 0; row < rows; ++row) {
    const double time = row / 200.0;
    table.columns[0].values.push_back(time);
    for (int joint = 1; joint <= 18; ++joint) {
      const double turn = 2 * pi * time / 0.937 + joint;
      table.columns[joint].values.push_back(0.4 * std::sin(turn) + 0.1 * std::sin(3 * turn));
    }
  }
  std::string path = folder.filePath("walk.csv").toStdString();
  write_file(path, csv_text(table));
  return path;
}

void import_a_recording(benchmark::State& state) {
  const QTemporaryDir folder;
  const std::string path = write_recording(folder, state.range(0));
  while (state.KeepRunning()) {
    state.counters["period_error"] =
        std::abs(average_cycles(read_recording(path)).cycle.period / 0.937 - 1);
  }
}
BENCHMARK(import_a_recording)->Arg(1000)->Arg(240'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gaitsmith
