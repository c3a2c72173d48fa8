#include "core/gait/recording.h"

#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <map>
#include <ranges>

#include "core/base/text.h"
#include "core/gait/table_layout.h"
#include "core/gait/table_reader.h"
#include "core/gait/table_rows.h"

namespace gaitsmith {
namespace {

constexpr std::size_t fewest_rows = 8;
constexpr double full_turn = 2 * pi;

bool is_possible_rate(double rate) { return rate >= 0.1 && rate <= 1e6; }

// The column's unit, from the header or from the last word of its name: "knee_deg", "timeMs".
std::string unit_of(const FileColumn& column) {
  if (!column.unit.empty()) return column.unit;
  static const QRegularExpression earlier_words(R"(^.*([_ .]|\p{Ll}(?=\p{Lu})))");
  return unit_symbol(QString::fromStdString(column.name).remove(earlier_words).toStdString());
}

bool is_named(const FileColumn& column, const char* pattern) {
  return QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern)),
                            QRegularExpression::CaseInsensitiveOption)
      .match(QString::fromStdString(column.name))
      .hasMatch();
}

bool is_named_time(const FileColumn& column) {
  return is_named(column,
                  R"(%?(t|times?|time.?stamp|elapsed|zeit|temps|tiempo|tempo|secs?|seconds|millis))"
                  R"(([_ ](s|secs?|seconds|[mun]s|min))?)");
}

bool is_named_counter(const FileColumn& column) {
  return is_named(column, "(frame|index|sample|row|step|seq).*|unnamed.*");
}

// No joint of a gait does this.
bool keeps_rising(const std::vector<double>& values) {
  std::size_t rises = 0;
  for (const auto [before, after] : values | std::views::pairwise) {
    if (after < before) return false;
    rises += after > before ? 1 : 0;
  }
  return 2 * rises > values.size();
}

double usual_step(const std::vector<double>& values) {
  std::vector<double> steps(
      std::from_range, values | std::views::pairwise_transform(
                                    [](double before, double after) { return after - before; }));
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

const FileColumn* find_clock(const FileTable& table) {
  const auto named = std::ranges::find_if(table.columns, is_named_time);
  if (named != table.columns.end()) return &*named;
  const auto rising = std::ranges::find_if(table.columns, [](const FileColumn& column) {
    return keeps_rising(column.values) && !is_named_counter(column) &&
           (usual_step(column.values) != 1 || !unit_of(column).empty());
  });
  return rising == table.columns.end() ? nullptr : &*rising;
}

[[noreturn]] void need_rate(const std::string& place, const std::string& problem) {
  throw OptionNeeded(OptionNeeded::Option::rate, place, problem,
                     "Give the number of rows a second (--rate).");
}

// Seconds in one unit of the clock. With no unit given, it is the one that puts the rate between
// 1 and 1,000 rows a second.
double clock_scale(const FileTable& table, const FileColumn& clock, Recording& recording) {
  const std::map<std::string, double> scales{
      {"min", 60}, {"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
  if (const auto found = scales.find(unit_of(clock)); found != scales.end()) return found->second;
  const double step = usual_step(clock.values);
  if (step < 1) return 1;
  if (step == 1 || step >= 1e9) {
    need_rate(table.file, std::format("Column {} rises by {} a row, in no stated unit.",
                                      quoted_cell(clock.name), number_text(step)));
  }
  const int thousands = static_cast<int>(std::log10(step) / 3);
  recording.notes.push_back(std::format("Column {} rises by {} a row, so it is read as {}seconds.",
                                        quoted_cell(clock.name), number_text(step),
                                        std::array{"milli", "micro", "nano"}.at(thousands)));
  return std::array{1e-3, 1e-6, 1e-9}.at(thousands);
}

void read_times(const FileTable& table, const FileColumn* clock, std::optional<double> rate,
                Recording& recording) {
  recording.has_time_column = clock != nullptr;
  if (rate) {
    if (clock) recording.notes.emplace_back("The given rate takes the place of the time column.");
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
      recording.times.push_back(static_cast<double>(row) / *rate);
    }
    recording.rate = *rate;
    return;
  }
  if (!clock) need_rate(table.file, "It has no column of time as plain numbers.");
  for (std::size_t row = 1; row < clock->values.size(); ++row) {
    if (clock->values[row] > clock->values[row - 1]) continue;
    throw OptionNeeded(OptionNeeded::Option::rate, table.place(row),
                       std::format("Time does not advance: it goes from {} to {}.",
                                   clock->values[row - 1], clock->values[row]),
                       "Correct or delete the row, or give the number of rows a second (--rate).");
  }
  if (!is_named_time(*clock)) {
    recording.notes.push_back("Column " + quoted_cell(clock->name) +
                              " keeps rising, so it is read as the time.");
  }
  const double scale = clock_scale(table, *clock, recording);
  for (const double time : clock->values) recording.times.push_back(time * scale);
  recording.rate = 1 / usual_step(recording.times);
  if (!is_possible_rate(recording.rate)) {
    need_rate(table.file,
              "Its time column gives " + number_text(recording.rate) + " rows a second.");
  }
}

// All but the clock, counters, other quantities, and the body's pose that `simulate --csv` adds.
std::vector<const FileColumn*> joint_columns(const FileTable& table, const FileColumn* clock,
                                             std::vector<std::string>& notes) {
  constexpr std::array pose{"x", "y", "z", "roll", "pitch", "yaw"};
  const bool has_pose = std::ranges::ends_with(table.columns, pose, {}, &FileColumn::name);
  std::vector<const FileColumn*> joints;
  std::vector<std::string> others;
  for (const FileColumn& column : table.columns) {
    if (&column == clock) continue;
    const bool is_angle = column.unit.empty() || column.unit == "rad" || column.unit == "deg";
    if (is_angle && !keeps_rising(column.values) && !is_named_time(column) &&
        !(has_pose && std::ranges::contains(pose, column.name))) {
      joints.push_back(&column);
    } else {
      others.push_back(quoted_cell(column.name));
    }
  }
  if (joints.empty()) {
    throw Error(table.file, "It has no column of joint angles that go to and fro.",
                "Give one column for each joint, in degrees or radians.");
  }
  if (!others.empty()) {
    notes.push_back("Left out, as no joint angle of a gait: " + list_text(others, "and") + ".");
  }
  return joints;
}

// Removes the jumps of an angle that is logged within one turn. Returns whether there were any.
bool unwrap(std::vector<double>& angles) {
  double turns = 0;
  bool jumped = false;
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const double jump = angles[i] + turns - angles[i - 1];
    if (std::abs(std::abs(jump) - full_turn) < pi / 4) {
      turns -= std::copysign(full_turn, jump);
      jumped = true;
    }
    angles[i] += turns;
  }
  if (!jumped) return false;
  const auto [low, high] = std::ranges::minmax(angles);
  const double shift = full_turn * std::round((low + high) / 2 / full_turn);
  for (double& angle : angles) angle -= shift;
  return true;
}

std::optional<AngleUnit> stated_unit(const FileColumn& column) {
  const std::string unit = unit_of(column);
  return unit == "rad" || unit == "deg" ? std::optional(angle_unit_named(unit)) : std::nullopt;
}

// Radians stay within a turn, and degrees leave that range in most columns.
AngleUnit guess_unit(const FileTable& table, const std::vector<const FileColumn*>& joints) {
  const auto is_large = [](double value) { return std::abs(value) > full_turn + 0.01; };
  const auto ask = [&](const std::string& place, const std::string& problem) {
    throw OptionNeeded(OptionNeeded::Option::unit, place, problem,
                       "Say which the angles are (--unit rad or --unit deg).");
  };
  std::vector<const FileColumn*> large, small;
  std::size_t large_values = 0;
  for (const FileColumn* joint : joints) {
    const auto count = std::ranges::count_if(joint->values, is_large);
    large_values += count;
    const auto [low, high] = std::ranges::minmax(joint->values);
    if (count > 0 || high > low) (count > 0 ? large : small).push_back(joint);
  }
  if (large.empty()) {
    for (const FileColumn* joint : small) {
      std::vector<double> angles = joint->values;
      unwrap(angles);
      const auto [low, high] = std::ranges::minmax(angles);
      if (high - low < 3.5) continue;
      ask(table.file, std::format("Column {} swings by {}: little in degrees, much in radians.",
                                  quoted_cell(joint->name), number_text(high - low)));
    }
    return AngleUnit::radian;
  }
  if (small.size() > large.size() || 20 * large_values < table.lines.size()) {
    const std::vector<double>& values = large[0]->values;
    const auto found = std::ranges::find_if(values, is_large);
    ask(table.place(found - values.begin()),
        std::format("{} in column {} looks like degrees, but most values look like radians.",
                    number_text(*found), quoted_cell(large[0]->name)));
  }
  return AngleUnit::degree;
}

void read_angles(const FileTable& table, const std::vector<const FileColumn*>& joints,
                 std::optional<AngleUnit> given, Recording& recording) {
  std::vector<const FileColumn*> unstated = joints;
  std::erase_if(unstated, [](const FileColumn* joint) { return stated_unit(*joint).has_value(); });
  if (given) {
    recording.unit = *given;
  } else if (unstated.empty()) {
    recording.unit = *stated_unit(*joints[0]);
  } else {
    recording.unit = guess_unit(table, unstated);
    recording.notes.push_back(
        std::format("Judging by their size, the angles are in {}.",
                    recording.unit == AngleUnit::degree ? "degrees" : "radians"));
  }
  for (const FileColumn* joint : joints) {
    const bool in_degrees =
        given.value_or(stated_unit(*joint).value_or(recording.unit)) == AngleUnit::degree;
    std::vector<double> angles = joint->values;
    for (std::size_t row = 0; row < angles.size(); ++row) {
      if (in_degrees) angles[row] *= degree;
      if (std::abs(angles[row]) <= 1.25 * full_turn) continue;
      throw Error(table.place(row),
                  std::format("{} {} in column {} is too large for a joint angle.",
                              number_text(joint->values[row]), in_degrees ? "degrees" : "radians",
                              quoted_cell(joint->name)),
                  "Check the unit, and remove columns that are not angles.");
    }
    if (unwrap(angles)) {
      recording.notes.push_back("Column " + quoted_cell(joint->name) +
                                " jumps by whole turns, which are taken out.");
    }
    recording.joints.push_back({joint->name, Unit::radian, std::move(angles)});
  }
}

}  // namespace

AngleUnit angle_unit_named(const std::string& word) {
  if (word == "rad") return AngleUnit::radian;
  if (word == "deg") return AngleUnit::degree;
  throw Error("unit", quoted_cell(word) + " is not a unit of angle.", "Use rad or deg.");
}

Recording read_recording(const std::string& path, const RecordingOptions& options) {
  if (options.rate && !is_possible_rate(*options.rate)) {
    throw Error("rate", number_text(*options.rate) + " Hz is not possible.",
                "Give a value from 0.1 to 1000000 rows a second.");
  }
  const FileTable table = read_table(path);
  if (table.lines.size() < fewest_rows) {
    throw Error(path,
                std::format("It is too short: it needs {} rows of numbers, and has {}.",
                            fewest_rows, table.lines.size()),
                "Record at least two cycles.");
  }
  Recording recording{.file = path, .notes = table.notes};
  const FileColumn* clock = find_clock(table);
  const std::vector<const FileColumn*> joints = joint_columns(table, clock, recording.notes);
  read_times(table, clock, options.rate, recording);
  read_angles(table, joints, options.unit, recording);
  return recording;
}

}  // namespace gaitsmith
