// Pieces of generated source code, and the templates that they fill.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace gaitsmith {

// A C string literal of exactly these bytes, in plain ASCII. It is also safe inside a comment.
std::string c_string(std::string_view text);

// A C literal that reads back as exactly this float. Throws Error if it is not finite.
std::string c_float(float value);

// Such literals, each with its comma, in indented lines.
std::string c_floats(std::span<const float> values);

// Fills the Mustache template resources/templates/`name`. Values go in as they are.
std::string fill_template(const std::string& name,
                          const std::map<std::string, std::string>& values);

}  // namespace gaitsmith
