// Numbers and lists as text. None of it depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gaitsmith {

// With that many significant digits, and no exponent on a large whole number.
std::string number_text(double value, int digits = 4);

// The finite number that the whole text spells, if it does.
std::optional<double> parse_number(std::string_view text);

// "a, b or c"
std::string list_text(const std::vector<std::string>& words, std::string_view last_joint = "or");

}  // namespace gaitsmith
