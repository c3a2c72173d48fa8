#include "core/deploy/source_text.h"

#include <cmath>
#include <format>
#include <stdexcept>

#include <kainjow/mustache.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace gaitsmith {

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    // A question mark could begin a trigraph, and a star could open or close a comment.
    if (letter == '"' || letter == '\\' || letter == '?') {
      literal += {'\\', letter};
    } else if (letter < ' ' || letter > '~' || letter == '*') {
      literal += std::format("\\{:03o}", static_cast<unsigned char>(letter));
    } else {
      literal += letter;
    }
  }
  return literal + '"';
}

std::string c_float(float value) {
  if (!std::isfinite(value)) {
    throw Error("", "The controller holds a number that is not finite.", "Make or train it again.");
  }
  const std::string digits = std::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string c_floats(std::span<const float> values) {
  constexpr std::size_t per_line = 6;
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) text += i % per_line == 0 ? '\n' : ' ';
    if (i % per_line == 0) text += "    ";
    text += c_float(values[i]) + ',';
  }
  return text;
}

std::string fill_template(const std::string& name,
                          const std::map<std::string, std::string>& values) {
  kainjow::mustache::mustache form(embedded_file("resources/templates/" + name));
  form.set_custom_escape([](const std::string& text) { return text; });
  kainjow::mustache::data data;
  for (const auto& [key, value] : values) data.set(key, value);
  std::string text = form.render(data);
  if (!form.is_valid()) throw std::logic_error(name + ": " + form.error_message());
  return text;
}

}  // namespace gaitsmith
