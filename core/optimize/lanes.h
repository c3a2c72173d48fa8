// Sixteen floats that act as one, so that a step of core/runtime/ runs sixteen simulations at once.
// Each lane rounds exactly as a float does, on any processor.
#pragma once

#include <utility>

#include <experimental/simd>

namespace gaitsmith {

struct Lanes {
  static constexpr int count = 16;
  using Values = std::experimental::fixed_size_simd<float, count>;

  Values values;

  Lanes() = default;
  explicit Lanes(float all) : values(all) {}
  Lanes(Values each) : values(std::move(each)) {}

  friend Lanes operator+(const Lanes& a, const Lanes& b) { return a.values + b.values; }
  friend Lanes operator-(const Lanes& a, const Lanes& b) { return a.values - b.values; }
  friend Lanes operator*(const Lanes& a, const Lanes& b) { return a.values * b.values; }

  // In place of that of runtime/scalar.h.
  friend Lanes greater(const Lanes& a, const Lanes& b) {
    Values result = b.values;
    where(a.values > b.values, result) = a.values;
    return result;
  }
};

}  // namespace gaitsmith
