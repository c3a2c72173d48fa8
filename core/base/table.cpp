#include "core/base/table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <csv.h>

namespace gaitsmith {
namespace {

void append_cell(std::string& text, const Column& column, std::size_t row) {
  if (row >= column.values.size() || std::isnan(column.values[row])) return;
  std::array<char, 32> digits{};
  const auto write = [&](auto value) {
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  };
  if (column.single) {
    write(static_cast<float>(column.values[row]));
  } else {
    write(column.values[row]);
  }
}

}  // namespace

std::size_t Table::rows() const {
  std::size_t most = 0;
  for (const Column& column : columns) most = std::max(most, column.values.size());
  return most;
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  field += text;
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) return field;
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

std::string csv_text(const Table& table) {
  std::string text;
  const auto end_cell = [&](const Column& column) {
    text += &column == &table.columns.back() ? '\n' : ',';
  };
  for (const Column& column : table.columns) {
    text += csv_field(column.name);
    end_cell(column);
  }
  for (std::size_t row = 0, rows = table.rows(); row < rows; ++row) {
    for (const Column& column : table.columns) {
      append_cell(text, column, row);
      end_cell(column);
    }
  }
  return text;
}

}  // namespace gaitsmith
