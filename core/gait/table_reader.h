// Columns of numbers from a CSV or TSV file, as people and programs save them. It knows nothing of
// what the columns mean.
#pragma once

#include <string>
#include <vector>

namespace gaitsmith {

struct FileColumn {
  std::string name;            // "column_3" if the file gives none
  std::string unit;            // as unit_symbol spells it; empty if the file gives none
  std::vector<double> values;  // finite, one for each row
};

struct FileTable {
  std::string file;
  std::vector<int> lines;  // of each row
  std::vector<FileColumn> columns;
  std::vector<std::string> notes;  // sentences: what was left out

  std::string place(std::size_t row) const;  // "walk.csv, line 12"
};

// Leaves out columns that hold no number at all. Throws Error, naming the line, on any other cell
// that is not a number, and on more than 64 MB, 1,000 columns, a million rows or 8 million cells.
FileTable read_table(const std::string& path);

}  // namespace gaitsmith
