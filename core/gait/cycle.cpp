#include "core/gait/cycle.h"

#include "core/runtime/spline.h"

namespace gaitsmith {

double Cycle::Track::at(double phase) const {
  return runtime::closed_spline(angles.data(), static_cast<int>(angles.size()), phase);
}

}  // namespace gaitsmith
