// Tables whose cells are text, for a terminal or a CSV file.
#pragma once

#include <string>
#include <vector>

#include "core/base/table.h"

namespace gaitsmith {

using TextRow = std::vector<std::string>;

// In columns. No row is longer than the first.
std::string aligned_text(const std::vector<TextRow>& rows);

// Empty if it is not finite.
std::string csv_number(double value);

// The cells are already CSV fields.
std::string csv_line(const TextRow& cells);

// The table's CSV with the same text fields before each row. `text` gets a header if it is empty.
void append_table(std::string& text, const std::string& names, const std::string& fields,
                  const Table& table);

}  // namespace gaitsmith
