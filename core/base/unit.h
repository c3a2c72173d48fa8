// Values are stored in SI units and radians; the window shows millimetres and degrees.
#pragma once

#include <numbers>
#include <string>
#include <string_view>

namespace gaitsmith {

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;

enum class Unit {
  none,
  share,  // 0 to 1, shown as a percentage
  second,
  hertz,
  metre,
  metre_per_second,
  radian,
  radian_per_second,
  kilogram,
  newton,
  newton_metre,
  watt,
  radian_squared,
  acceleration_squared,
};

struct UnitNames {
  std::string_view stored;  // "m"
  std::string_view shown;   // "mm"
  double scale;             // shown value = stored value * scale
};
UnitNames names_of(Unit unit);

std::string stored_text(double value, Unit unit);  // "0.052 m", as the command line takes it
std::string shown_text(double value, Unit unit);   // "52 mm", as the window shows it

// A named result, such as a speed or an error.
struct Measure {
  std::string name;   // its key in JSON and CSV: "stability_margin"
  std::string label;  // "Stability margin"
  double value = 0;
  Unit unit = Unit::none;
};

}  // namespace gaitsmith
