#include "core/analysis/hysteresis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <numeric>
#include <optional>
#include <ranges>

#include "core/analysis/hysteresis_rig.h"
#include "core/analysis/signals.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

constexpr double least_jump = 0.02;  // of all that the signal covers
constexpr double precision = 1e-5;   // of the swept range
// A jump keeps this share of its height when the step across it is halved that often. The steepest
// curve short of a fold, a cube root, keeps a third.
constexpr double kept_share = 0.6;
constexpr std::size_t telling_halvings = 5;
constexpr int most_waits = 20;  // for a signal that is slow to settle beside a jump

struct SweepPoint {
  double value;
  SettledLevel level;
  Stepper stepper;  // as it had settled there
};

// Tells a jump from a steep stretch, and finds where it is.
struct SwitchFinder {
  const SweepRig& rig;
  double least_value, greatest_value;
  double least;  // height of a jump
  const std::stop_token& stop;

  SweepPoint moved(Stepper stepper, double value) const {
    const SettledLevel level = rig.settle(stepper, {&value, 1}, stop);
    return {value, level, std::move(stepper)};
  }

  SweepPoint patiently_moved(const Stepper& stepper, double value) const {
    SweepPoint point = moved(stepper, std::clamp(value, least_value, greatest_value));
    for (int i = 0; i < most_waits && !point.level.settled; ++i) {
      point = moved(point.stepper, point.value);
    }
    return point;
  }

  // Halves the step between two points, always coming from the first, as the sweep did.
  std::optional<Hysteresis::Switch> switch_between(SweepPoint near, double far_value,
                                                   SettledLevel far) const {
    const double narrowest = precision * (greatest_value - least_value);
    std::vector<double> jumps{near.level.distance_to(far)};
    while (jumps.size() <= telling_halvings || std::abs(far_value - near.value) > narrowest) {
      if (jumps.back() < least || stop.stop_requested()) return std::nullopt;
      SweepPoint middle = moved(near.stepper, std::midpoint(near.value, far_value));
      if (middle.level.distance_to(near.level) > middle.level.distance_to(far)) {
        far_value = middle.value;
        far = middle.level;
      } else {
        near = std::move(middle);
      }
      jumps.push_back(near.level.distance_to(far));
    }
    // Once more, in case the two differed only in how long each had had to settle. Both go a little
    // away from the point, where the state no longer creeps.
    const double at = std::midpoint(near.value, far_value);
    const double width = far_value - near.value;
    near = patiently_moved(near.stepper, near.value - width);
    far = patiently_moved(near.stepper, far_value + width).level;
    if (!near.level.settled || !far.settled) return std::nullopt;
    const double earlier = jumps[jumps.size() - 1 - telling_halvings];
    const double jump = std::min(jumps.back(), near.level.distance_to(far));
    if (jump < std::max(least, kept_share * earlier)) return std::nullopt;
    return Hysteresis::Switch{at, near.level.middle(), far.middle()};
  }
};

// One way through the range.
struct Pass {
  std::vector<double> values;
  std::vector<SettledLevel> levels;
  std::vector<std::pair<std::size_t, Stepper>> brinks;  // points after which the signal moved
};

Pass run_pass(const SweepRig& rig, Stepper& stepper, std::vector<double> values,
              const std::stop_token& stop) {
  Pass pass{std::move(values)};
  pass.levels.resize(pass.values.size());
  Stepper before = stepper;
  for (std::size_t i = 0; i < pass.values.size() && !stop.stop_requested(); ++i) {
    before = stepper;
    pass.levels[i] = rig.settle(stepper, {&pass.values[i], 1}, stop);
    if (i == 0 || (!pass.levels[i].settled && !pass.levels[i - 1].settled)) continue;
    if (pass.levels[i].distance_to(pass.levels[i - 1]) > least_motion) {
      pass.brinks.emplace_back(i - 1, before);
    }
  }
  return pass;
}

std::string switches_text(const Hysteresis::Branch& branch, Unit unit) {
  if (branch.switches.empty()) return "does not switch";
  constexpr std::size_t most_named = 4;
  if (branch.switches.size() > most_named) {
    return std::format("switches {} times", branch.switches.size());
  }
  std::vector<std::string> places;
  for (const double place : branch.places()) places.push_back(stored_text(place, unit));
  return "switches at " + list_text(places, "and");
}

}  // namespace

std::vector<double> Hysteresis::Branch::middle() const {
  return std::views::zip_transform([](double a, double b) { return (a + b) / 2; }, low, high) |
         std::ranges::to<std::vector>();
}

std::vector<double> Hysteresis::Branch::places() const {
  return switches | std::views::transform(&Switch::at) | std::ranges::to<std::vector>();
}

Hysteresis hysteresis(const ControllerPtr& controller, const HysteresisSweep& sweep,
                      const std::stop_token& stop) {
  const SweepRig rig(controller, {&sweep.swept, 1}, sweep.watch, sweep.holds);
  Hysteresis result{.values = spaced_values(sweep.swept, sweep.points),
                    .swept_unit = rig.unit_of(0),
                    .watched_unit = rig.watched_unit()};
  Stepper stepper = rig.start();
  const std::array passes{
      run_pass(rig, stepper, result.values, stop),
      run_pass(rig, stepper, {result.values.rbegin(), result.values.rend()}, stop)};
  std::ranges::sort(result.values);

  double lowest = passes[0].levels[0].low;
  double highest = lowest;
  for (const SettledLevel& level :
       passes | std::views::transform(&Pass::levels) | std::views::join) {
    lowest = std::min(lowest, level.low);
    highest = std::max(highest, level.high);
    result.oscillates |= level.settled && level.high - level.low > least_motion;
    result.unsettled += level.settled ? 0 : 1;
  }
  const SwitchFinder finder{rig, result.values.front(), result.values.back(),
                            std::max(least_motion, least_jump * (highest - lowest)), stop};
  for (const Pass& pass : passes) {
    const bool rises = pass.values.front() < pass.values.back();
    Hysteresis::Branch& branch = rises ? result.rising : result.falling;
    branch.low.assign_range(pass.levels | std::views::transform(&SettledLevel::low));
    branch.high.assign_range(pass.levels | std::views::transform(&SettledLevel::high));
    if (!rises) {
      std::ranges::reverse(branch.low);
      std::ranges::reverse(branch.high);
    }
    for (const auto& [i, brink] : pass.brinks) {
      const auto found = finder.switch_between({pass.values[i], pass.levels[i], brink},
                                               pass.values[i + 1], pass.levels[i + 1]);
      if (found) branch.switches.push_back(*found);
    }
  }
  return result;
}

std::string hysteresis_verdict(const HysteresisSweep& sweep, const Hysteresis& result) {
  const std::string signal = (result.oscillates ? "The envelope of " : "") + sweep.watch;
  std::string verdict =
      result.rising.switches.empty() && result.falling.switches.empty()
          ? std::format("{} follows {} without a jump, either way.", signal, sweep.swept.name)
          : std::format("{} {} as {} rises, and {} as it falls.", signal,
                        switches_text(result.rising, result.swept_unit), sweep.swept.name,
                        switches_text(result.falling, result.swept_unit));
  if (result.unsettled > 0) {
    verdict +=
        std::format(" At {} of {} points it had not settled.", result.unsettled, 2 * sweep.points);
  }
  return verdict;
}

}  // namespace gaitsmith
