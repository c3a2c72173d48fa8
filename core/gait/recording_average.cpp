#include "core/gait/recording_average.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"
#include "core/gait/period_spectrum.h"
#include "core/gait/period_tracking.h"

namespace gaitsmith {
namespace {

constexpr int fewest_rows = 8;
constexpr double fewest_rows_per_cycle = 4.5;

// To the millisecond, which four digits of a clock's reading would not show.
std::string time_text(double time) { return number_text(std::round(time * 1e3) / 1e3, 14) + " s"; }

// The first row of the stretch, and the one after its last.
std::pair<int, int> rows_between(const Recording& recording, double from, double to) {
  const std::vector<double>& times = recording.times;
  const double slack = 1e-3 / recording.rate;
  const auto first = std::ranges::lower_bound(times, from - slack);
  const auto end = std::ranges::upper_bound(times, to + slack);
  if (!(from < to) || end - first < fewest_rows) {
    throw Error(recording.file,
                std::format("The stretch from {} to {} is {}.", time_text(from), time_text(to),
                            from < to && end > first ? "too short" : "empty"),
                std::format("Choose at least two cycles between {} and {}.",
                            time_text(times.front()), time_text(times.back())));
  }
  if ((end[-1] - *first) * recording.rate > 3.0 * static_cast<double>(end - first)) {
    auto gap = first;
    for (auto row = first; row + 1 < end; ++row) {
      if (row[1] - row[0] > gap[1] - gap[0]) gap = row;
    }
    throw Error(recording.file,
                std::format("Most of it is gaps, the longest from {} to {}.", time_text(gap[0]),
                            time_text(gap[1])),
                "Choose a stretch without them (--from and --to).");
  }
  return {first - times.begin(), end - times.begin()};
}

// Whether the first `count` rows are one smooth cycle, whose end runs on into its start.
bool closes(const Poses& rows, int count) {
  double sharpest_inside = 0;
  double sharpest_at_seam = 0;
  double bends = 0;
  double speeds = 0;
  double speed_at_seam = 0;
  for (int i = 0; i < count; ++i) {
    double bend = 0;
    double speed = 0;
    for (int j = 0; j < rows.joints; ++j) {
      const double before = rows[(i + count - 1) % count][j];
      const double after = rows[(i + 1) % count][j];
      bend += std::pow(after - 2 * rows[i][j] + before, 2);
      speed += std::pow(after - before, 2);
    }
    double& sharpest = i == 0 || i == count - 1 ? sharpest_at_seam : sharpest_inside;
    sharpest = std::max(sharpest, bend);
    bends += bend;
    speeds += speed;
    if (i == 0) speed_at_seam = speed;
  }
  // Noise is as rough inside as at the seam, and a lone twitch is at rest there.
  const bool is_smooth = bends < speeds / 2;
  return is_smooth && sharpest_at_seam <= 2 * sharpest_inside &&
         speed_at_seam > 1e-3 * speeds / count;
}

// A table of exactly one cycle, such as an export, with or without its first row again at the end.
std::optional<Rhythm> lone_cycle(const Motion& motion) {
  const Poses& rows = motion.rows();
  const double step = motion.duration() / (rows.moments() - 1);
  const std::span<const double> last = rows[rows.moments() - 1];
  const bool repeats = dot(last, last) < 1e-4 * dot(rows[1], rows[1]);
  const int count = rows.moments() - (repeats ? 1 : 0);
  if (motion.longest_gap(0, motion.duration()) > 1.2 * step || !closes(rows, count)) return {};
  Rhythm rhythm{.period = count * step, .mean = rows};
  rhythm.beats = {{0, rhythm.period / 2, rhythm.period}};
  rhythm.mean.angles.resize(count * rows.joints);
  return rhythm;
}

std::optional<Rhythm> repeating_cycles(const Motion& motion) {
  std::optional<Rhythm> found;
  for (const double period : rough_periods(motion)) {
    if (period < fewest_rows_per_cycle * motion.step()) continue;
    std::optional<Rhythm> rhythm = track_rhythm(motion, period);
    if (!rhythm) continue;
    // Few cycles of few joints can be alike by chance, so they must agree more closely.
    const auto cycles = static_cast<double>(rhythm->beats.size());
    const double joints = motion.joints();
    const double chance = 0.25 + 0.3 / joints + (0.7 + 1 / std::sqrt(joints)) / cycles;
    if (rhythm->agreement > std::min(chance, 0.95) &&
        (!found || rhythm->agreement > found->agreement - 0.12)) {
      found = std::move(rhythm);
    }
  }
  return found;
}

struct Finding {
  int first_row = 0;  // that the rhythm's times and angles count from
  Rhythm rhythm;
};

// Other gaits or large movements can hide a rhythm from the whole that a half or a quarter shows.
// With so many tries, only a very clear one counts.
std::optional<Finding> clearest_part(const Recording& recording, int first, int end) {
  std::optional<Finding> best;
  for (int parts = 2; parts <= 4 && !best; parts *= 2) {
    const int rows = (end - first) / parts;
    for (int start = first; rows >= 4 * fewest_rows && start + rows <= end; start += rows / 2) {
      std::optional<Rhythm> rhythm = repeating_cycles(Motion(recording, start, start + rows));
      if (!rhythm || rhythm->beats.size() < 4 || rhythm->agreement < 0.95) continue;
      if (!best || rhythm->beats.size() > best->rhythm.beats.size()) {
        best = Finding{start, std::move(*rhythm)};
      }
    }
  }
  return best;
}

Finding find_rhythm(const Recording& recording, int first, int end, const std::string& place) {
  const Motion motion(recording, first, end);
  if (std::ranges::all_of(motion.rows().angles, [](double a) { return std::abs(a) < 1e-9; })) {
    throw Error(place, "It has no rhythm: no joint moves.", "Record the robot while it walks.");
  }
  if (auto rhythm = repeating_cycles(motion)) return {first, std::move(*rhythm)};
  if (auto rhythm = lone_cycle(motion)) return {first, std::move(*rhythm)};
  if (auto part = clearest_part(recording, first, end)) return std::move(*part);
  throw Error(place,
              std::format("It has no rhythm, or is too short: nothing repeats in its {}.",
                          time_text(motion.duration())),
              "Give at least two cycles of steady walking, with five or more rows in each.");
}

Cycle::Track resampled(const Cycle::Track& track, int count) {
  Cycle::Track result{track.name};
  for (int i = 0; i < count; ++i) {
    result.angles.push_back(static_cast<float>(track.at(static_cast<double>(i) / count)));
  }
  return result;
}

// With the fewest samples that keep its shape, since they fill a microcontroller's flash.
std::vector<Cycle::Track> compact(const std::vector<Cycle::Track>& tracks) {
  constexpr int most_samples = 256;
  const int given = static_cast<int>(tracks[0].angles.size());
  for (int count = 32; count < given; count *= 2) {
    std::vector<Cycle::Track> fewer;
    bool faithful = true;
    for (const Cycle::Track& track : tracks) {
      fewer.push_back(resampled(track, count));
      const auto [low, high] = std::ranges::minmax(track.angles);
      for (int i = 0; i < given; ++i) {
        const double error = fewer.back().at(static_cast<double>(i) / given) - track.angles[i];
        faithful = faithful && std::abs(error) <= 3e-4 * (high - low) + 1e-6;
      }
    }
    if (faithful || count == most_samples) return fewer;
  }
  return tracks;
}

std::string summary(const AveragedCycle& average) {
  if (average.cycles.size() == 1) {
    return "Nothing repeats, but the end runs on into the start, so the whole is taken as one "
           "cycle.";
  }
  std::string text = std::format("{} cycles between {} and {} are averaged.", average.cycles.size(),
                                 time_text(average.steady.from), time_text(average.steady.to));
  if (average.unevenness > 0.005) {
    text += " Their lengths vary by " + shown_text(average.unevenness, Unit::share) + ".";
  }
  return text;
}

}  // namespace

AveragedCycle average_cycles(const Recording& recording, std::optional<double> from,
                             std::optional<double> to) {
  const auto [first, end] = rows_between(recording, from.value_or(recording.times.front()),
                                         to.value_or(recording.times.back()));
  const double finish = recording.times[end - 1];
  const std::string place = from || to
                                ? std::format("{}, from {} to {}", recording.file,
                                              time_text(recording.times[first]), time_text(finish))
                                : recording.file;
  const auto [origin, rhythm] = find_rhythm(recording, first, end, place);
  const double start = recording.times[origin];
  if (rhythm.period < shortest_recorded_period || rhythm.period > longest_recorded_period) {
    throw Error(place,
                std::format("Its period of {} s is outside {} to {} s.", number_text(rhythm.period),
                            shortest_recorded_period, longest_recorded_period),
                "Check the unit of time, or give the number of rows a second (--rate).");
  }

  std::vector<Cycle::Track> tracks;
  for (const Column& joint : recording.joints) {
    Cycle::Track track{joint.name};
    for (int i = 0; i < rhythm.mean.moments(); ++i) {
      track.angles.push_back(
          static_cast<float>(joint.values[origin] + rhythm.mean[i][tracks.size()]));
    }
    tracks.push_back(std::move(track));
  }
  AveragedCycle average{.cycle = {rhythm.period, compact(tracks)}, .scatter = rhythm.scatter};
  double variance = 0;
  for (const Beat& beat : rhythm.beats) {
    average.cycles.push_back(
        {start + std::max(0.0, beat.start), std::min(finish, start + beat.end)});
    variance += std::pow((beat.end - beat.start) / rhythm.period - 1, 2);
  }
  average.steady = {average.cycles.front().from, average.cycles.back().to};
  average.unevenness = std::sqrt(variance / static_cast<double>(rhythm.beats.size()));
  average.notes = {summary(average)};
  return average;
}

}  // namespace gaitsmith
