// Random numbers that cost nothing to seed, so that each bump of an endless ground has its own.
// The generator is SplitMix64 (Steele, Lea and Flood, 2014). The standard's distributions are
// several times slower than a fitness here needs, and differ between libraries.
#pragma once

#include <cstdint>

namespace gaitsmith {

class Dice {
 public:
  explicit Dice(std::uint64_t state) : state_(state) {}
  // The streams of one seed are independent.
  Dice(std::uint64_t seed, std::uint64_t stream) : state_(seed) {
    state_ = bits() ^ stream;
    state_ = bits();
  }

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  int below(int count) { return static_cast<int>((bits() >> 32) * count >> 32); }
  float share() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }  // 0 up to 1
  bool chance(float probability) { return share() < probability; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }
  double within(double reach) { return between(-reach, reach); }

 private:
  std::uint64_t state_;
};

}  // namespace gaitsmith
