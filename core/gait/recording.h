// Joint angles against time, read from a CSV or TSV file. docs/recordings.md lists the forms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/table.h"

namespace gaitsmith {

enum class AngleUnit { radian, degree };

// "rad" or "deg"; throws Error on any other word.
AngleUnit angle_unit_named(const std::string& word);

// Each overrides what the file says or suggests.
struct RecordingOptions {
  std::optional<double> rate;  // rows a second
  std::optional<AngleUnit> unit;
};

// The file does not settle something that one of RecordingOptions would.
class OptionNeeded : public Error {
 public:
  enum class Option { rate, unit };

  OptionNeeded(Option needed, const std::string& place, const std::string& problem,
               const std::string& remedy)
      : Error(place, problem, remedy), option(needed) {}

  Option option;
};

struct Recording {
  std::string file;
  std::vector<double> times;   // s, rising, as the file counts them
  std::vector<Column> joints;  // rad, one value for each time
  double rate = 0;             // rows a second, typically
  bool has_time_column = false;
  AngleUnit unit = AngleUnit::radian;  // that the file was taken to be in
  std::vector<std::string> notes;      // sentences: what was assumed, mended or left out
};

// Throws OptionNeeded, or Error on a file that is malformed, too short or too large.
Recording read_recording(const std::string& path, const RecordingOptions& options = {});

}  // namespace gaitsmith
