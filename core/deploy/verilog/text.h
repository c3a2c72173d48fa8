// Pieces of generated Verilog.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace gaitsmith::verilog {

// For fill_template. A section of a template is kept if its key is there.
using Values = std::map<std::string, std::string>;

inline constexpr int angle_bits = 24;
inline constexpr int per_degree = 2048;

// Degrees as the hardware counts them.
int fixed_angle(double degrees);

// "-24'sd5"
std::string signed_literal(int bits, int value);

// One hexadecimal literal of fields of `bits` bits each, a multiple of 4; the first is leftmost.
std::string packed(int bits, std::span<const int> fields);

// The same as a concatenation, in lines.
std::string packed_lines(int bits, std::span<const int> fields);

// One line of a case statement.
std::string case_row(int label, std::string_view statement, std::string_view comment = {});

// Whether Verilog or SystemVerilog, as which many tools read it, reserves that word.
bool is_keyword(std::string_view word);

}  // namespace gaitsmith::verilog
