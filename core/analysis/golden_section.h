#pragma once

#include <numbers>

namespace gaitsmith {

struct Minimum {
  double place = 0;
  double value = 0;
};

// The least value of a function that falls and then rises between `low` and `high`.
template <class Function>
Minimum golden_section(const Function& function, double low, double high, double tolerance) {
  const auto at = [&](double place) { return Minimum{place, function(place)}; };
  constexpr double ratio = std::numbers::phi - 1;
  Minimum left = at(high - ratio * (high - low));
  Minimum right = at(low + ratio * (high - low));
  while (high - low > tolerance) {
    if (left.value < right.value) {
      high = right.place;
      right = left;
      left = at(high - ratio * (high - low));
    } else {
      low = left.place;
      left = right;
      right = at(low + ratio * (high - low));
    }
  }
  return left.value < right.value ? left : right;
}

}  // namespace gaitsmith
