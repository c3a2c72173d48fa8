// A pattern, at first one cycle of the recording, is slid along it. Wherever it fits is the middle
// of a beat; the mean of the beats that fit well is the next pattern.
#include "core/gait/period_tracking.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "core/gait/period_spectrum.h"

namespace gaitsmith {
namespace {

constexpr int passes = 6;
constexpr int searching_passes = 3;  // the others only refine the beats that these found
constexpr double overhang = 0.15;    // of a cycle, by which a beat may pass an end of the recording

Beat even_beat(double middle, double period) {
  return {middle - period / 2, middle, middle + period / 2};
}

// What lies outside the recording is taken from the beat's other end.
Poses poses_of(const Motion& motion, const Beat& beat, int moments) {
  Poses poses(moments, motion.joints());
  for (int i = 0; i < moments; ++i) {
    const double half = 2.0 * i / moments - 1;
    double time =
        beat.middle + half * (half < 0 ? beat.middle - beat.start : beat.end - beat.middle);
    if (time < 0) time += beat.end - beat.start;
    if (time > motion.duration()) time -= beat.end - beat.start;
    motion.pose_at(time, poses[i]);
  }
  return poses;
}

Poses centred(Poses poses) {
  poses.centre();
  return poses;
}

// Of two centred cycles: 1 if they are the same, 0 if unrelated or if one stands still.
double likeness(const Poses& a, const Poses& b) {
  const double energy = dot(a.angles, a.angles) + dot(b.angles, b.angles);
  return energy > 0 ? 2 * dot(a.angles, b.angles) / energy : 0;
}

// A vigorous cycle that the next one repeats well.
Poses first_pattern(const Motion& motion, double period, int moments) {
  Poses best = centred(poses_of(motion, even_beat(period / 2, period), moments));
  Poses before = best;
  double best_score = 0;
  for (int i = 1; (i + 1 - overhang) * period < motion.duration(); ++i) {
    Poses next = centred(poses_of(motion, even_beat((i + 0.5) * period, period), moments));
    const double score =
        std::pow(likeness(before, next), 3) * std::sqrt(dot(before.angles, before.angles));
    if (score > 1.01 * best_score) {
      best_score = score;
      best = before;
    }
    before = std::move(next);
  }
  return best;
}

// The times at which the pattern's middle fits better than anywhere within half a cycle.
std::vector<double> search(const Motion& motion, const Poses& pattern, double period) {
  const int points = std::min(32, pattern.moments() / 2);
  const Poses grid = motion.evenly(period / points);
  Poses coarse(points, motion.joints());
  for (int i = 0; i < points; ++i) {
    std::ranges::copy(pattern[i * pattern.moments() / points], coarse[i].begin());
  }
  coarse.centre();
  const int spare = static_cast<int>(overhang * points);
  const int moments = grid.moments();
  std::vector<double> fit;
  for (int start = -spare; start + points <= moments + spare; ++start) {
    double sum = 0;
    for (int i = start; i < start + points; ++i) {
      const int inside = i + (i < 0 ? points : 0) - (i >= moments ? points : 0);
      sum += dot(coarse[i - start], grid[inside]);
    }
    fit.push_back(sum);
  }
  std::vector<double> middles;
  const int count = static_cast<int>(fit.size());
  for (int i = 0; i < count; ++i) {
    const auto peak = std::max_element(fit.begin() + std::max(0, i - points * 5 / 8),
                                       fit.begin() + std::min(count, i + points * 5 / 8 + 1));
    if (peak - fit.begin() == i) middles.push_back((i - spare + points / 2.0) * period / points);
  }
  return middles;
}

struct Match {
  double middle = 0;
  double likeness = 0;
};

// Moves each middle to where the pattern fits best, by Gauss-Newton steps.
std::vector<Match> refine(const Motion& motion, const Poses& pattern, double period,
                          const std::vector<double>& middles) {
  const int moments = pattern.moments();
  Poses slope(moments, pattern.joints);  // per cycle
  for (int i = 0; i < moments; ++i) {
    for (int j = 0; j < pattern.joints; ++j) {
      slope[i][j] =
          (pattern[(i + 1) % moments][j] - pattern[(i + moments - 1) % moments][j]) * moments / 2;
    }
  }
  const double steepness = dot(slope.angles, slope.angles);
  std::vector<Match> matches;
  if (steepness == 0) return matches;
  for (double middle : middles) {
    double alike = 0;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const Poses poses = centred(poses_of(motion, even_beat(middle, period), moments));
      alike = likeness(poses, pattern);
      const double lead = dot(poses.angles, slope.angles) / steepness;
      middle -= period * std::clamp(lead, -0.05, 0.05);
      if (std::abs(lead) < 1e-3) break;
    }
    const Beat beat = even_beat(middle, period);
    const bool is_whole =
        beat.start > -overhang * period && beat.end < motion.duration() + overhang * period &&
        motion.longest_gap(beat.start, beat.end) < std::max(period / 8, 2.5 * motion.step());
    if (is_whole) matches.push_back({middle, alike});
  }
  return matches;
}

// Drops pauses, stumbles and other gaits: whatever fits much worse than a typical good beat.
void keep_steady(std::vector<Match>& matches) {
  std::vector<double> ranked(std::from_range, matches | std::views::transform(&Match::likeness));
  if (ranked.size() < 2) return;
  std::ranges::sort(ranked, std::greater());
  // The very best may be the pattern itself.
  const auto good = std::ranges::count_if(ranked, [&](double v) { return v >= 0.75 * ranked[1]; });
  const double typical = ranked[std::max<std::ptrdiff_t>(1, good / 2)];
  const double least = std::max({0.2, 0.75 * typical, 1 - 3 * (1 - typical) - 1e-3});
  std::erase_if(matches, [&](const Match& match) { return match.likeness < least; });
}

// Those that have a neighbour about a period away. `period` becomes the mean of those distances.
std::vector<Beat> link(const std::vector<Match>& matches, double& period) {
  const auto distance_after = [&](std::ptrdiff_t i) {
    if (i < 0 || i + 1 >= std::ssize(matches)) return 0.0;
    const double distance = matches[i + 1].middle - matches[i].middle;
    return distance > 0.75 * period && distance < 1.3 * period ? distance : 0.0;
  };
  std::vector<Beat> beats;
  double sum = 0;
  int links = 0;
  for (std::ptrdiff_t i = 0; i < std::ssize(matches); ++i) {
    const double before = distance_after(i - 1);
    const double after = distance_after(i);
    if (before == 0 && after == 0) continue;
    const double middle = matches[i].middle;
    beats.push_back({middle - (before > 0 ? before : after) / 2, middle,
                     middle + (after > 0 ? after : before) / 2});
    sum += after;
    links += after > 0 ? 1 : 0;
  }
  if (links > 0) period = sum / links;
  return beats;
}

Rhythm average(const Motion& motion, std::vector<Beat> beats, double period, int moments) {
  std::vector<Poses> cycles;
  cycles.reserve(beats.size());
  for (const Beat& beat : beats) cycles.push_back(poses_of(motion, beat, moments));
  Rhythm rhythm{.period = period, .beats = std::move(beats), .mean = steady_mean(cycles)};

  // The products of different cycles hold only what they have in common.
  Poses sum(moments, motion.joints());
  double distance = 0;
  double own = 0;
  for (Poses& cycle : cycles) {
    for (const auto [angle, mean] : std::views::zip(cycle.angles, rhythm.mean.angles)) {
      distance += (angle - mean) * (angle - mean);
    }
    cycle.centre();
    own += dot(cycle.angles, cycle.angles);
    std::ranges::transform(sum.angles, cycle.angles, sum.angles.begin(), std::plus());
  }
  const auto count = static_cast<double>(cycles.size());
  rhythm.scatter = std::sqrt(distance / count / static_cast<double>(sum.angles.size()));
  rhythm.agreement = (dot(sum.angles, sum.angles) - own) / (count - 1) / own;
  return rhythm;
}

}  // namespace

std::optional<Rhythm> track_rhythm(const Motion& motion, double rough_period) {
  double period = rough_period;
  const auto rows = static_cast<unsigned>(std::clamp(1.5 * period / motion.step(), 16.0, 1024.0));
  const int moments = static_cast<int>(std::bit_ceil(rows));
  Poses pattern = first_pattern(motion, period, moments);
  std::vector<double> middles;
  for (int pass = 1;; ++pass) {
    if (pass <= searching_passes) middles = search(motion, pattern, period);
    std::vector<Match> matches = refine(motion, pattern, period, middles);
    middles.assign_range(matches | std::views::transform(&Match::middle));
    keep_steady(matches);
    std::vector<Beat> beats = link(matches, period);
    if (beats.empty()) return std::nullopt;

    // Cycles that begin with the recording make the most of it.
    if (const double late = beats[0].start;
        late < (pass < searching_passes ? 1.02 : 0.02) * period) {
      for (Beat& beat : beats) beat = {beat.start - late, beat.middle - late, beat.end - late};
      for (double& middle : middles) middle -= late;
    }
    Rhythm rhythm = average(motion, std::move(beats), period, moments);
    if (pass == passes) return rhythm;
    pattern = centred(std::move(rhythm.mean));
  }
}

}  // namespace gaitsmith
