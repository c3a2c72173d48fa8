// RMSprop: each value moves against its gradient, divided by that gradient's recent size.
#pragma once

#include <span>
#include <vector>

namespace gaitsmith {

class RmsProp {
 public:
  // `memory` is the share of the mean square that each step keeps.
  explicit RmsProp(std::size_t size, double memory = 0.9) : memory_(memory), squares_(size) {}

  // A value whose gradient is zero stays as it is.
  void step(std::span<double> values, std::span<const double> gradient, double rate);

 private:
  double memory_;
  std::vector<double> squares_;
};

}  // namespace gaitsmith
