// What only some families can do. A tool asks with Controller::as.
#pragma once

#include <span>

#include "core/gait/cycle.h"

namespace gaitsmith {

// It follows a given cycle, which a network can learn. There is one track for each output.
class CycleSource {
 public:
  virtual ~CycleSource() = default;
  virtual Cycle cycle() const = 0;
};

// Its dynamic states, which come first, obey a differential equation.
class VectorField {
 public:
  virtual ~VectorField() = default;

  virtual int dimension() const = 0;
  // The rate of change of each state, per second.
  virtual void rates(std::span<const double> state, std::span<const double> inputs,
                     std::span<double> result) const = 0;
  // Whether the field has a corner where this state passes zero, as at a rectifier.
  virtual bool switches_at_zero(int state) const = 0;
  // The range that random starts are drawn from is (least_start, 1).
  virtual double least_start(int state) const = 0;
};

}  // namespace gaitsmith
