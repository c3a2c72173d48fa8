#include "core/gait/table_reader.h"

#include <algorithm>
#include <format>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/gait/table_layout.h"
#include "core/gait/table_rows.h"

namespace gaitsmith {
namespace {

constexpr std::int64_t most_bytes = 64 << 20;
constexpr std::size_t most_rows = 1'000'000;
constexpr std::size_t most_cells = 8'000'000;

class TableBuilder {
 public:
  TableBuilder(const std::string& file, const TableLayout& layout)
      : table_{.file = file}, header_line_(layout.header_line), flaws_(layout.names.size()) {
    if (layout.names.size() > most_table_columns) {
      throw Error(file, std::format("It has more than {} columns.", most_table_columns),
                  "Keep one column for each signal, and one row for each sample.");
    }
    for (std::size_t i = 0; i < layout.names.size(); ++i) {
      table_.columns.push_back({layout.names[i], layout.units[i]});
    }
  }

  void add(const TextRow& row) {
    const std::size_t width = table_.columns.size();
    table_.lines.push_back(row.line);
    if (table_.lines.size() > std::min(most_rows, most_cells / width)) {
      throw Error(here(), "The table is past the limit of a million rows or 8 million cells.",
                  "Keep only the part that you need.");
    }
    if (row.cells.size() > width) {
      throw Error(here(),
                  std::format("This row has {} cells, but the {} has {}.", row.cells.size(),
                              header_line_ > 0 ? "header" : "first row", width),
                  "Give every row the same columns. With decimal commas, separate the cells by "
                  "semicolons or tabs.");
    }
    static const std::string missing;
    for (std::size_t i = 0; i < width; ++i) add(i, i < row.cells.size() ? row.cells[i] : missing);
  }

  FileTable finish() && {
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      FileColumn& column = table_.columns[i];
      if (column.values.empty() && !column.name.empty()) {
        table_.notes.push_back("Column " + label(i) + " holds no numbers, and is left out.");
      }
      if (!column.name.empty()) continue;
      std::string name = std::format("column_{}", i + 1);
      while (std::ranges::contains(table_.columns, name, &FileColumn::name)) name += '_';
      column.name = name;
    }
    std::erase_if(table_.columns, [](const FileColumn& column) { return column.values.empty(); });
    if (std::ranges::any_of(table_.columns,
                            [](const auto& c) { return c.name.contains("\uFFFD"); })) {
      table_.notes.emplace_back(
          "Some letters of the column names could not be read. Save the file as UTF-8 to keep "
          "them.");
    }
    return std::move(table_);
  }

 private:
  // A column's first cell that is not a number.
  struct Flaw {
    std::size_t row = 0;
    std::string cell;
  };

  std::string here() const { return table_.place(table_.lines.size() - 1); }

  std::string label(std::size_t column) const {
    const std::string& name = table_.columns[column].name;
    return name.empty() ? std::to_string(column + 1) : quoted_cell(name);
  }

  void add(std::size_t column, const std::string& cell) {
    std::vector<double>& values = table_.columns[column].values;
    std::optional<Flaw>& flaw = flaws_[column];
    if (const auto value = cell_number(cell)) {
      values.push_back(*value);
      require_one_decimal_mark(cell);
    } else if (!flaw) {
      flaw = {table_.lines.size() - 1, cell};
    }
    if (!flaw || values.empty()) return;
    if (flaw->cell.empty()) {
      throw Error(table_.place(flaw->row), "Column " + label(column) + " has no value.",
                  "Fill it in, or delete the row.");
    }
    throw Error(table_.place(flaw->row),
                std::format("{} in column {} is not a finite number.", quoted_cell(flaw->cell),
                            label(column)),
                "Write it like -1.25, with no unit, or delete the row.");
  }

  // Beside "0.5", "1,250" might be a thousand and more.
  void require_one_decimal_mark(const std::string& cell) {
    const auto mark = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
    if (mark == cell.end()) return;
    if (decimal_mark_ == 0) {
      decimal_mark_ = *mark;
      decimal_line_ = table_.lines.back();
    }
    if (*mark == decimal_mark_) return;
    throw Error(here(),
                std::format("{} is unclear, because line {} has a decimal {}.", quoted_cell(cell),
                            decimal_line_, decimal_mark_ == '.' ? "point" : "comma"),
                "Use one decimal mark throughout, and no thousands separators.");
  }

  FileTable table_;
  int header_line_;
  std::vector<std::optional<Flaw>> flaws_;
  char decimal_mark_ = 0;
  int decimal_line_ = 0;
};

}  // namespace

std::string FileTable::place(std::size_t row) const {
  return std::format("{}, line {}", file, lines[row]);
}

FileTable read_table(const std::string& path) {
  const std::string text = read_text(path, most_bytes);
  if (text.contains('\0')) {
    throw Error(path, "It is not a text file.", "Save the table as CSV, in UTF-8.");
  }
  const TableLayout layout = find_layout(text, path);
  TableBuilder builder(path, layout);
  const int open_quote = for_each_row(text, layout.separator, [&](const TextRow& row) {
    if (row.line >= layout.first_line && !row.comment) builder.add(row);
    return true;
  });
  if (open_quote > 0) {
    throw Error(std::format("{}, line {}", path, open_quote), "A quotation mark is never closed.",
                "Close it or remove it.");
  }
  return std::move(builder).finish();
}

}  // namespace gaitsmith
