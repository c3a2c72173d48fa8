#include "core/optimize/rmsprop.h"

#include <cmath>

namespace gaitsmith {

void RmsProp::step(std::span<double> values, std::span<const double> gradient, double rate) {
  for (std::size_t i = 0; i < squares_.size(); ++i) {
    squares_[i] = memory_ * squares_[i] + (1 - memory_) * gradient[i] * gradient[i];
    values[i] -= rate * gradient[i] / (std::sqrt(squares_[i]) + 1e-8);
  }
}

}  // namespace gaitsmith
