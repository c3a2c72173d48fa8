#include "core/analysis/hysteresis_map.h"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include <tbb/parallel_for.h>

#include "core/analysis/hysteresis_rig.h"
#include "core/analysis/signals.h"

namespace gaitsmith {
namespace {

constexpr double least_difference = 0.05;  // between two states, of all that the signal covers

using FourLevels = std::array<SettledLevel, 4>;

HysteresisMap::Cell cell_of(const FourLevels& levels, double least) {
  const auto [low, high] =
      std::ranges::minmax(levels | std::views::transform(&SettledLevel::middle));
  int states = 0;
  for (const auto* level = levels.begin(); level != levels.end(); ++level) {
    const auto same = [&](const SettledLevel& other) {
      return other.settled && level->distance_to(other) < least;
    };
    if (level->settled && std::none_of(levels.begin(), level, same)) ++states;
  }
  return {std::max(states, 1), low, high};
}

}  // namespace

double HysteresisMap::coexisting() const {
  const auto count = std::ranges::count_if(cells, [](const Cell& cell) { return cell.states > 1; });
  return static_cast<double>(count) / static_cast<double>(cells.size());
}

HysteresisMap hysteresis_map(const ControllerPtr& controller, const HysteresisSweep& sweep,
                             const SweptRange& across, const std::stop_token& stop) {
  const SweepRig rig(controller, std::array{sweep.swept, across}, sweep.watch, sweep.holds);
  const int points = sweep.points;
  HysteresisMap map{.x = spaced_values(sweep.swept, points),
                    .y = spaced_values(across, points),
                    .x_unit = rig.unit_of(0),
                    .y_unit = rig.unit_of(1),
                    .watched_unit = rig.watched_unit()};
  std::ranges::sort(map.x);
  std::ranges::sort(map.y);

  std::vector<FourLevels> found(map.x.size() * map.y.size());
  tbb::parallel_for(0, 2 * points, [&](int line) {
    const bool along_x = line < points;
    Stepper stepper = rig.start();
    for (int i = 0; i < 2 * points && !stop.stop_requested(); ++i) {
      const bool back = i >= points;
      const int place = back ? 2 * points - 1 - i : i;
      const int column = along_x ? place : line - points;
      const int row = along_x ? line : place;
      found[row * points + column][(along_x ? 0 : 2) + (back ? 1 : 0)] =
          rig.settle(stepper, std::array{map.x[column], map.y[row]}, stop);
    }
  });

  const auto all = found | std::views::join;
  const double covered = std::ranges::max(all, {}, &SettledLevel::high).high -
                         std::ranges::min(all, {}, &SettledLevel::low).low;
  map.cells.reserve(found.size());
  for (const FourLevels& levels : found) {
    map.cells.push_back(cell_of(levels, std::max(least_motion, least_difference * covered)));
  }
  return map;
}

std::string map_verdict(const HysteresisSweep& sweep, const HysteresisMap& map) {
  return map.coexisting() == 0
             ? sweep.watch + " has one steady state everywhere on the map."
             : std::format("{} has two or more steady states on {} of the map.", sweep.watch,
                           shown_text(map.coexisting(), Unit::share));
}

}  // namespace gaitsmith
