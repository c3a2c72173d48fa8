#include "core/base/unit.h"

#include <utility>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

std::string with_symbol(double value, int digits, std::string_view symbol) {
  const bool joined = symbol.empty() || symbol == "%" || symbol.starts_with("°");
  return number_text(value, digits) + (joined ? "" : " ") + std::string(symbol);
}

}  // namespace

UnitNames names_of(Unit unit) {
  switch (unit) {
    case Unit::none:
      return {"", "", 1};
    case Unit::share:
      return {"", "%", 100};
    case Unit::second:
      return {"s", "s", 1};
    case Unit::hertz:
      return {"Hz", "Hz", 1};
    case Unit::metre:
      return {"m", "mm", 1000};
    case Unit::metre_per_second:
      return {"m/s", "m/s", 1};
    case Unit::radian:
      return {"rad", "°", 1 / degree};
    case Unit::radian_per_second:
      return {"rad/s", "°/s", 1 / degree};
    case Unit::kilogram:
      return {"kg", "kg", 1};
    case Unit::newton:
      return {"N", "N", 1};
    case Unit::newton_metre:
      return {"N m", "N m", 1};
    case Unit::watt:
      return {"W", "W", 1};
    case Unit::radian_squared:
      return {"rad²", "deg²", 1 / (degree * degree)};
    case Unit::acceleration_squared:
      return {"m²/s⁴", "m²/s⁴", 1};
  }
  std::unreachable();
}

std::string stored_text(double value, Unit unit) {
  return with_symbol(value, 4, names_of(unit).stored);
}

std::string shown_text(double value, Unit unit) {
  const UnitNames names = names_of(unit);
  return with_symbol(value * names.scale, 3, names.shown);
}

}  // namespace gaitsmith
