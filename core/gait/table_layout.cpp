#include "core/gait/table_layout.h"

#include <QRegularExpression>
#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/gait/table_rows.h"

namespace gaitsmith {
namespace {

constexpr std::size_t sampled_rows = 400;

struct SampledRow : TextRow {
  int numbers = 0;
  int filled = 0;
};
using Sample = std::vector<SampledRow>;

Sample sample_rows(std::string_view text, char separator) {
  Sample rows;
  for_each_row(text.substr(0, 4 << 20), separator, [&](const TextRow& row) {
    SampledRow& sampled = rows.emplace_back(row);
    for (const std::string& cell : row.cells) {
      sampled.filled += cell.empty() ? 0 : 1;
      sampled.numbers += !row.comment && cell_number(cell) ? 1 : 0;
    }
    return rows.size() < sampled_rows;
  });
  return rows;
}

// The commonest count of numbers in a row that has any; the greater on a tie.
int usual_numbers(const Sample& rows) {
  std::map<int, int, std::greater<>> counts{{0, 0}};
  for (const SampledRow& row : rows) counts[row.numbers] += row.numbers > 0 ? 1 : 0;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

// As in "time,1,2,3", or the ",0,1,2" that pandas writes.
bool numbers_its_columns(const SampledRow& row) {
  const std::size_t first = cell_number(row.cells[0]) ? 0 : 1;
  if (row.cells.size() < 3) return false;
  const std::size_t base = row.cells[first] == "1" ? 1 : 0;
  for (std::size_t i = first; i < row.cells.size(); ++i) {
    if (row.cells[i] != std::to_string(base + i - first)) return false;
  }
  return true;
}

std::string bracketed_unit(const std::string& cell) {
  const bool bracketed = cell.size() > 2 && cell.find_first_of("([") == 0;
  return unit_symbol(bracketed ? cell.substr(1, cell.size() - 2) : cell);
}

// A dash stands for no unit.
bool is_units_row(const SampledRow& row) {
  const auto units = std::ranges::count_if(row.cells, [](const std::string& cell) {
    return !bracketed_unit(cell).empty() || cell == "-" || cell == "[-]" || cell == "(-)";
  });
  return 2 * units > row.filled;
}

// Takes a unit off the end of a name: "knee (deg)", "knee [°]", "time / ms", "knee in degrees".
void split_unit(std::string& name, std::string& unit) {
  static const QRegularExpression form(
      R"(^(.+?)(?|\s*[(\[](?:in )?([^()\[\]]+)[)\]]|(?:\s*/\s*| in )(\S+))$)");
  const QRegularExpressionMatch match = form.match(QString::fromStdString(name));
  const std::string symbol = unit_symbol(match.captured(2).trimmed().toStdString());
  if (symbol.empty()) return;
  name = match.captured(1).toStdString();
  unit = symbol;
}

std::string repeated_name(const std::vector<std::string>& names) {
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!name.empty() && !seen.insert(name).second) return name;
  }
  return {};
}

// `above` is the row before the header, which may name groups of columns: "LF,,,RF,,".
void read_names(const TextRow& header, const TextRow* above, const std::string& file,
                TableLayout& layout) {
  const std::string place = std::format("{}, line {}", file, header.line);
  layout.header_line = header.line;
  layout.names = header.cells;
  layout.units.resize(layout.names.size());
  for (std::size_t i = 0; i < layout.names.size(); ++i) {
    std::string& name = layout.names[i];
    if (name.size() > 200) {
      throw Error(place, std::format("The name of column {} is longer than 200 bytes.", i + 1),
                  "Shorten it.");
    }
    // The apostrophe that keeps a spreadsheet from reading a formula.
    if (name.starts_with('\'') && name.find_first_of("=+-@", 1) == 1) name.erase(0, 1);
    split_unit(name, layout.units[i]);
  }
  const std::string repeated = repeated_name(layout.names);
  if (repeated.empty()) return;
  std::string group;
  for (std::size_t i = 0; above != nullptr && i < layout.names.size(); ++i) {
    if (i < above->cells.size() && !above->cells[i].empty()) {
      group = above->cells[i].substr(0, 200) + '_';
    }
    if (!layout.names[i].empty()) layout.names[i].insert(0, group);
  }
  if (!repeated_name(layout.names).empty()) {
    throw Error(place, "Two columns are called " + quoted_cell(repeated) + ".",
                "Give each its own name.");
  }
}

}  // namespace

std::string unit_symbol(const std::string& word) {
  static const auto spellings = [] {
    std::map<QString, std::string> table;
    for (const char* line :
         {"deg degs degree degrees ° º grad degré degrés grados", "rad rads radian radians",
          "min mins minute minutes", "s sec secs second seconds",
          "ms msec millis millisecond milliseconds",
          "us µs μs usec micros microsecond microseconds", "ns nsec nanosecond nanoseconds"}) {
      const QStringList words = QString(line).split(' ');
      for (const QString& spelling : words) table[spelling] = words[0].toStdString();
    }
    for (const QString& other :
         QString("m,cm,mm,N,Nm,N m,N·m,kg,V,mV,mA,Hz,%,°C,m/s,m/s²,m/s^2,rad/s,deg/s,°/s,rpm")
             .split(',')) {
      table[other.toLower()] = other.toStdString();
    }
    return table;
  }();
  // "knee (M)" and "hip (S)" are names.
  const QString text = QString::fromStdString(word);
  const auto found = spellings.find(text.toLower());
  if (found == spellings.end() || text == "M" || text == "S") return {};
  return found->second;
}

TableLayout find_layout(std::string_view text, const std::string& file) {
  // The separator is the one that gives most numbers. Semicolons come before commas, which may be
  // decimal commas.
  TableLayout layout;
  Sample rows;
  int usual = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    Sample tried = sample_rows(text, separator);
    if (const int numbers = usual_numbers(tried); numbers > usual) {
      usual = numbers;
      rows = std::move(tried);
      layout.separator = separator;
    }
  }
  if (usual == 0) {
    throw Error(file, text.empty() ? "It is empty." : "It holds no rows of numbers.",
                "Give a table saved as CSV or TSV text, with one row for each sample.");
  }

  // Titles and export details come first, then the names, then perhaps the units.
  auto first = std::ranges::find_if(rows, [&](const auto& row) { return 2 * row.numbers > usual; });
  if (first + 1 < rows.end() && numbers_its_columns(*first)) {
    ++first;
  } else {
    // A damaged first row is still a row, and not the header.
    while (first > rows.begin() && first[-1].numbers > 0 && first[-1].filled >= usual &&
           (first - 1 > rows.begin() && first[-2].filled >= usual)) {
      --first;
    }
  }
  layout.first_line = first->line;
  const std::size_t width = first->cells.size();
  Sample above(rows.begin(), first);
  std::erase_if(above,
                [&](const SampledRow& row) { return row.comment && row.cells.size() != width; });
  if (!above.empty() && is_units_row(above.back())) {
    for (const std::string& cell : above.back().cells) layout.units.push_back(bracketed_unit(cell));
    above.pop_back();
  }
  if (!above.empty() && 2 * above.back().filled > usual) {
    read_names(above.back(), above.size() > 1 ? &above[above.size() - 2] : nullptr, file, layout);
  } else {
    layout.names.resize(width);
    layout.units.resize(width);
  }
  return layout;
}

}  // namespace gaitsmith
