#include "core/analysis/hysteresis_tools.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/hysteresis_choices.h"
#include "core/analysis/hysteresis_map.h"
#include "core/base/error.h"

namespace gaitsmith {
namespace {

// A choice that may be left open.
Parameter name_option(const char* name, const char* label, const char* help,
                      std::vector<std::string> names) {
  names.insert(names.begin(), "default");
  return Parameter::choice(name, label, help, std::move(names));
}

std::vector<std::string> sweepable_names(const Controller& controller) {
  std::vector<std::string> names;
  for (const Sweepable& one : sweepables(controller)) names.push_back(one.name);
  return names;
}

// Left open, it is not a number.
Parameter end_option(const char* name, const char* label, const char* help) {
  return {name, label, help, Unit::none, -1e9, 1e9, std::numeric_limits<double>::quiet_NaN()};
}

Parameters sweep_options(const Controller& controller, int points, int most_points) {
  return {name_option("sweep", "Sweep", "The input or parameter that is swept.",
                      sweepable_names(controller)),
          end_option("from", "From", "Where the sweep starts; by default, at its least value."),
          end_option("to", "To", "Where it turns back; by default, at its greatest value."),
          name_option("watch", "Watch", "The state or output that is watched.",
                      watchable_names(controller)),
          name_option("preset", "Preset", "A panel of the reactive network's Fig. 4.",
                      {"a", "b", "c", "d"}),
          {.name = "points",
           .label = "Points",
           .help = "How many values are tried each way.",
           .minimum = 2,
           .maximum = 1.0 * most_points,
           .value = 1.0 * points,
           .whole = true}};
}

// `range`, with whatever the user gave in its place.
SweptRange given_range(const AnalysisRequest& request, SweptRange range, const std::string& name,
                       const std::string& prefix) {
  const Parameters& options = request.options;
  if (options.whole(name) > 0) {
    range = find_sweepable(*request.controller, options.choice(name)).whole_range();
  }
  if (!std::isnan(options[prefix + "from"])) range.from = options[prefix + "from"];
  if (!std::isnan(options[prefix + "to"])) range.to = options[prefix + "to"];
  return range;
}

HysteresisSweep sweep_of(const AnalysisRequest& request) {
  const Parameters& options = request.options;
  HysteresisSweep sweep = default_sweep(*request.controller);
  if (options.whole("preset") > 0) {
    const std::vector<HysteresisPreset> presets = hysteresis_presets(*request.controller);
    const int index = index_of(presets, options.choice("preset"));
    if (index < 0) {
      throw Error("preset", "This controller lacks the signals of that panel.",
                  "Use a reactive network, or give --sweep and --watch.");
    }
    sweep = presets[index].sweep;
  }
  sweep.swept = given_range(request, sweep.swept, "sweep", "");
  if (options.whole("watch") > 0) sweep.watch = options.choice("watch");
  sweep.points = options.whole("points");
  return sweep;
}

// The user's holds join the preset's, of which those that are named again give way.
void add_holds(HysteresisSweep& sweep, const Holds& given, const std::string& across = "") {
  std::erase_if(sweep.holds, [&](const auto& hold) {
    return hold.first == sweep.swept.name || hold.first == across ||
           std::ranges::contains(given, hold.first, &Holds::value_type::first);
  });
  sweep.holds.append_range(given);
}

AnalysisReport run_sweep(const AnalysisRequest& request, const std::stop_token& stop) {
  HysteresisSweep sweep = sweep_of(request);
  add_holds(sweep, request.holds);
  const Hysteresis result = hysteresis(request.controller, sweep, stop);
  const Unit unit = result.watched_unit;
  return {.verdict = hysteresis_verdict(sweep, result),
          .flags = {{"oscillates", "Oscillates", result.oscillates},
                    {"settled", "Settled everywhere", result.unsettled == 0}},
          .lists = {{"rising", "Switches, rising", result.rising.places(), result.swept_unit},
                    {"falling", "Switches, falling", result.falling.places(), result.swept_unit}},
          .table = {{{sweep.swept.name, result.swept_unit, result.values, true},
                     {"rising", unit, result.rising.middle(), true},
                     {"falling", unit, result.falling.middle(), true},
                     {"rising_low", unit, result.rising.low, true},
                     {"rising_high", unit, result.rising.high, true},
                     {"falling_low", unit, result.falling.low, true},
                     {"falling_high", unit, result.falling.high, true}}}};
}

Parameters map_options(const Robot& /*robot*/, const Controller& controller) {
  Parameters options = sweep_options(controller, usual_map_points, 1000);
  options.add(name_option("across", "Across", "The second input or parameter.",
                          sweepable_names(controller)));
  options.add(end_option("across_from", "From", "One end of its range."));
  options.add(end_option("across_to", "To", "The other end."));
  return options;
}

AnalysisReport run_map(const AnalysisRequest& request, const std::stop_token& stop) {
  HysteresisSweep sweep = sweep_of(request);
  const SweptRange across = given_range(
      request, default_across(*request.controller, sweep.swept.name), "across", "across_");
  add_holds(sweep, request.holds, across.name);
  const HysteresisMap map = hysteresis_map(request.controller, sweep, across, stop);
  Table table{{{sweep.swept.name, map.x_unit, {}, true},
               {across.name, map.y_unit, {}, true},
               {"states"},
               {"low", map.watched_unit, {}, true},
               {"high", map.watched_unit, {}, true}}};
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    const HysteresisMap::Cell& cell = map.cells[i];
    auto column = table.columns.begin();
    for (const double value : {map.x[i % map.x.size()], map.y[i / map.x.size()], 1.0 * cell.states,
                               cell.low, cell.high}) {
      (column++)->values.push_back(value);
    }
  }
  AnalysisReport report{
      .verdict = map_verdict(sweep, map),
      .measures = {{"coexisting", "Share with several states", map.coexisting(), Unit::share}},
      .table = std::move(table)};
  return report;
}

}  // namespace

AnalysisTool hysteresis_tool() {
  return {.name = "hysteresis",
          .help = "Sweep an input or a parameter up and down, and find where a signal switches.",
          .options =
              [](const Robot& /*robot*/, const Controller& controller) {
                return sweep_options(controller, HysteresisSweep().points, 20'000);
              },
          .run = run_sweep,
          .takes_holds = true};
}

AnalysisTool hysteresis_map_tool() {
  return {.name = "hysteresis-map",
          .help = "Map where two steady states coexist, over two inputs or parameters.",
          .options = map_options,
          .run = run_map,
          .takes_holds = true};
}

}  // namespace gaitsmith
