// Where the numbers of a text table begin, and what its columns are called; for table_reader.h.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gaitsmith {

struct TableLayout {
  char separator = ',';
  int header_line = 0;  // 0 if the columns have no names
  int first_line = 0;   // of the numbers
  // One of each for every column. Either may be empty. Units are spelled as by unit_symbol.
  std::vector<std::string> names, units;
};

// Judges by the first few hundred rows. Throws Error if they hold no numbers.
TableLayout find_layout(std::string_view text, const std::string& file);

// The one spelling of a unit: "deg" for "°" and "Degrees", and "rad", "s", "ms", "us" and "ns"
// likewise. Other known units stay as they are, and anything else gives "".
std::string unit_symbol(const std::string& word);

}  // namespace gaitsmith
