// The plots that the Train and Inspect workspaces have in common.
#pragma once

#include "core/gait/cycle.h"
#include "widgets/inspect/named_signal.h"
#include "widgets/plots/plot.h"

namespace gaitsmith {

// The cycle that a controller's outputs should follow.
struct TargetCycle {
  TargetCycle(Cycle cycle, const std::vector<Output>& outputs);

  // Evenly from `span.from` to `span.to`. Empty if the signal has no target.
  std::vector<double> samples(const NamedSignal& signal, Interval span, int count) const;

  Cycle cycle;
  std::vector<int> tracks;  // for each output, or -1
  double start = 0;         // a time at which it is at phase 0
};

// The chosen columns of `table` (see NamedSignal::column) against time, under their targets if
// there are any. Like signals of different legs share a plot, as far as `most_plots` allows; unlike
// units never do.
std::vector<Plot> signal_plots(const Table& table, std::span<const NamedSignal> chosen,
                               Interval span, const TargetCycle* target, int most_plots = 4);

}  // namespace gaitsmith
