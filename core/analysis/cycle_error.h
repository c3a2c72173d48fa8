// How far outputs are from a cycle: the root mean square over all joints, each divided by its range
// in that cycle, at the best common shift in time.
#pragma once

#include <span>
#include <vector>

#include "core/analysis/settled_cycle.h"
#include "core/analysis/signals.h"
#include "core/gait/cycle.h"

namespace gaitsmith {

struct Alignment {
  double error = 0;
  // From 0 to 1. The output t seconds after the first sample goes with track.at(shift + t /
  // period).
  double shift = 0;
};

// A cycle made ready to be compared with outputs. Making one takes about a millisecond and
// aligning a cycle's worth of outputs a tenth of that, so a live plot keeps it.
class Reference {
 public:
  // Tracks go with the outputs of the same name, or else in order. Throws Error if neither fits.
  Reference(const Cycle& target, const std::vector<Output>& outputs);
  // A controller's own undisturbed cycle.
  explicit Reference(const SettledCycle& settled);

  double period() const { return period_; }

  // `outputs` holds all of the controller's outputs for one moment after another, `step` s apart.
  Alignment align(std::span<const float> outputs, double step) const;

 private:
  void weigh(const std::vector<int>& compared);
  double mean_square(std::span<const float> outputs, double phase_step, double shift) const;

  double period_ = 0;
  Samples fine_;                // one cycle, closed by a last row
  std::vector<float> weights_;  // for each output; 0 if it is not compared
};

// Over the one cycle that follows `cycles` free ones from a reset. With free_cycles this is *the*
// error of a trained controller; a live plot asks for a few.
Alignment cycle_error(ControllerPtr controller, const Cycle& target, int cycles = free_cycles,
                      const std::stop_token& stop = {});

// The same without running again. The shift belongs to time 0 of the settled cycle's table.
Alignment cycle_error(const SettledCycle& settled, const Cycle& target);

}  // namespace gaitsmith
