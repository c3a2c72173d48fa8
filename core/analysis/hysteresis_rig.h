// Holds a controller at given values until the signal that is watched has settled.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "core/analysis/hysteresis_choices.h"

namespace gaitsmith {

// Where the watched signal has settled: its least and greatest value.
struct SettledLevel {
  double low = 0;
  double high = 0;
  bool settled = true;

  double middle() const { return (low + high) / 2; }
  double distance_to(const SettledLevel& other) const;
};

// That many evenly spaced values, from `from` to `to`.
std::vector<double> spaced_values(const SweptRange& range, int points);

// It never changes, so threads may share it; each moves a Stepper of its own.
class SweepRig {
 public:
  // Throws Error on an unknown name, a value out of range, or a name that is given twice.
  SweepRig(ControllerPtr controller, std::span<const SweptRange> axes, const std::string& watch,
           const Holds& holds);

  Unit unit_of(int axis) const { return axes_[axis].unit; }
  Unit watched_unit() const { return controller_->shape().states[watched_].unit; }

  // After a reset, with the inputs held.
  Stepper start() const;
  // Gives each axis its value, and steps until the watched signal or its envelope is steady.
  SettledLevel settle(Stepper& stepper, std::span<const double> values,
                      const std::stop_token& stop) const;

 private:
  void move_to(Stepper& stepper, std::span<const double> values) const;
  void find_causes(std::span<const SweptRange> axes);

  ControllerPtr controller_;  // with the held parameters
  std::vector<float> inputs_;
  std::vector<Sweepable> axes_;
  int watched_ = 0;          // a state; the output stage keeps each output as one
  std::vector<int> causes_;  // the states that it depends on, itself among them
};

}  // namespace gaitsmith
