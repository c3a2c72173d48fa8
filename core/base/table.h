// Columns of numbers: what analyses return, plots draw and CSV files hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/unit.h"

namespace gaitsmith {

struct Column {
  std::string name;
  Unit unit = Unit::none;
  std::vector<double> values;  // NaN where there is no value
  bool single = false;         // the values are floats, and are written with a float's digits
};

struct Table {
  std::vector<Column> columns;

  std::size_t rows() const;
  const Column* find(std::string_view name) const;
};

// One CSV field that stays text: quoted where needed, and with an apostrophe before anything that
// a spreadsheet would take for a formula.
std::string csv_field(std::string_view text);

// A header of names, then the rows in stored units. Every number reads back exactly.
std::string csv_text(const Table& table);

}  // namespace gaitsmith
