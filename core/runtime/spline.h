// Smooth interpolation of a cycle that is sampled evenly in phase.
#ifndef GAITSMITH_RUNTIME_SPLINE_H
#define GAITSMITH_RUNTIME_SPLINE_H

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

// The closed Catmull-Rom spline through `count` samples, at a phase in cycles.
template <class Real, class Table>
Real closed_spline(Table samples, int count, Real phase) {
  const Real position = wrap(phase) * Real(count);
  const int index = static_cast<int>(position);
  const Real t = position - Real(index);
  const Real a(samples[(index + count - 1) % count]);
  const Real b(samples[index % count]);
  const Real c(samples[(index + 1) % count]);
  const Real d(samples[(index + 2) % count]);
  const Real cubic = Real(3) * (b - c) + d - a;
  const Real square = Real(2) * (a - b) + Real(3) * (c - b) + c - d;
  return b + Real(0.5f) * t * (c - a + t * (square + t * cubic));
}

}  // namespace runtime
}  // namespace gaitsmith

#endif
