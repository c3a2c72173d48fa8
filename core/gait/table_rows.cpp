#include "core/gait/table_rows.h"

#include <QString>
#include <algorithm>
#include <csv.h>
#include <memory>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

struct Progress {
  TextRow row;
  bool keeps_empty_cells = true;
  bool row_is_whole = true;
};

void end_cell(void* bytes, std::size_t size, void* data) {
  auto& progress = *static_cast<Progress*>(data);
  std::vector<std::string>& cells = progress.row.cells;
  std::string_view cell(static_cast<const char*>(bytes), size);
  cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of(" \t")));
  cell = cell.substr(0, cell.find_last_not_of(" \t") + 1);
  if (cell.empty() && (!progress.keeps_empty_cells || cells.size() >= most_table_columns)) return;
  if (cells.size() <= most_table_columns) cells.emplace_back(cell);
}

void end_row(int /*terminator*/, void* data) { static_cast<Progress*>(data)->row_is_whole = true; }

// A spreadsheet's #N/A, #DIV/0!, #NAME? or ##### is a damaged cell, not a comment.
bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::size_t end = line.find_first_of(",;\t|");
  const std::string_view cell = line.substr(0, end);
  const bool is_error =
      cell.ends_with('!') || cell.ends_with('?') || cell == "#N/A" || cell.ends_with("###");
  return !is_error || end == std::string_view::npos || cell.contains(' ');
}

// Takes the next line off the text, without its end.
std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace

int for_each_row(std::string_view text, char separator,
                 const std::function<bool(const TextRow&)>& take) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, 1 << 20);

  // Line by line, so that each row knows its line, and no exception crosses the C library.
  Progress progress{.keeps_empty_cells = separator != ' '};
  TextRow& row = progress.row;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (progress.row_is_whole) {
      if (line.empty() || line.starts_with("```")) continue;
      row.line = number;
      row.comment = is_comment(line);
      row.cells.clear();
      progress.row_is_whole = false;
      if (row.comment) line.remove_prefix(1);
    }
    csv_parse(&parser, line.data(), line.size(), end_cell, end_row, &progress);
    csv_parse(&parser, "\n", 1, end_cell, end_row, &progress);
    if (!progress.row_is_whole) continue;
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty() && !take(row)) return 0;
  }
  return progress.row_is_whole ? 0 : row.line;
}

std::optional<double> cell_number(std::string_view cell) {
  if (const auto value = parse_number(cell)) return value;
  constexpr std::string_view typographic_minus = "−";
  if (cell.size() > 64 || cell.ends_with(',')) return std::nullopt;
  std::string plain(cell);
  if (plain.starts_with(typographic_minus)) plain.replace(0, typographic_minus.size(), "-");
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain);
}

std::string quoted_cell(const std::string& cell) {
  constexpr int longest = 60;
  QString text = QString::fromStdString(cell.substr(0, 4UZ * longest));
  if (text.size() > longest) text = text.left(longest) + "...";
  std::ranges::replace_if(
      text, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
  return '"' + text.toStdString() + '"';
}

}  // namespace gaitsmith
