#include "core/base/text.h"

#include <charconv>
#include <cmath>
#include <format>

namespace gaitsmith {

std::string number_text(double value, int digits) {
  const double size = std::abs(value);
  if (size >= std::pow(10.0, digits - 1) && size < 1e15) return std::format("{:.0f}", value);
  return std::format("{:.{}g}", value + 0.0, digits);
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  if (error != std::errc() || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string list_text(const std::vector<std::string>& words, std::string_view last_joint) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : std::format(" {} ", last_joint);
    text += words[i];
  }
  return text;
}

}  // namespace gaitsmith
