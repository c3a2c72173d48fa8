// Delimited text as rows of cells, for table_reader.h.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gaitsmith {

inline constexpr std::size_t most_table_columns = 1000;

struct TextRow {
  int line = 0;                    // of the file, from 1
  bool comment = false;            // it began with #, which is removed
  std::vector<std::string> cells;  // trimmed; the last is not empty, and at most one past the limit
};

// Calls `take` with each row that is not blank, until it returns false. With a space as the
// separator, a run of spaces counts once. Returns the line of a quote that is never closed, or 0.
int for_each_row(std::string_view text, char separator,
                 const std::function<bool(const TextRow&)>& take);

// The finite number in a cell, with a decimal point or a decimal comma.
std::optional<double> cell_number(std::string_view cell);

// A cell in quotes, cut short and on one line, for a message.
std::string quoted_cell(const std::string& cell);

}  // namespace gaitsmith
