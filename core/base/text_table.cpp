#include "core/base/text_table.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace gaitsmith {

std::string aligned_text(const std::vector<TextRow>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i)
      text += std::format("{:{}}", row[i], widths[i] + 2);
    text += row.back() + '\n';
  }
  return text;
}

std::string csv_number(double value) {
  return std::isfinite(value) ? std::format("{}", value) : "";
}

std::string csv_line(const TextRow& cells) {
  return (cells | std::views::join_with(',') | std::ranges::to<std::string>()) + '\n';
}

void append_table(std::string& text, const std::string& names, const std::string& fields,
                  const Table& table) {
  bool header = true;
  const std::string lines = csv_text(table);
  for (const auto line : std::views::split(lines, '\n')) {
    if (!line.empty() && (!header || text.empty())) {
      text += std::format("{},{}\n", header ? names : fields, std::string_view(line));
    }
    header = false;
  }
}

}  // namespace gaitsmith
