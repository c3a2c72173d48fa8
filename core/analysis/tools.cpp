#include "core/analysis/tools.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <functional>
#include <ranges>

#include "core/analysis/cycle_error.h"
#include "core/analysis/floquet.h"
#include "core/analysis/footfalls.h"
#include "core/analysis/hysteresis_tools.h"
#include "core/analysis/recovery.h"
#include "core/analysis/robustness.h"
#include "core/analysis/step_response.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

std::string seconds_text(double seconds) { return stored_text(seconds, Unit::second); }

std::string rhythm_text(const SettledCycle& settled) {
  return settled.period > 0 ? "repeats every " + seconds_text(settled.period)
                            : "comes to rest or never repeats";
}

Parameters no_options(const Robot& /*robot*/, const Controller& /*controller*/) { return {}; }

// How far from its cycle it gets with no disturbance, in the time that a recovery may take.
double drift_of(const SettledCycle& settled, const std::stop_token& stop) {
  const SettledCycle later = settle(settled.start, recovery_cycles, stop);
  const Samples cycle =
      record_outputs(later.start, steps_for(*later.start.controller(), settled.duration));
  return Reference(settled).align(cycle.values, cycle.step).error;
}

AnalysisReport run_cycle(const AnalysisRequest& request, const std::stop_token& stop) {
  const SettledCycle settled = settle(request.controller, free_cycles, stop);
  AnalysisReport report{
      .verdict = std::format("After {} free cycles it {}.", free_cycles, rhythm_text(settled)),
      .flags = {{"periodic", "Repeats", settled.period > 0}},
      .measures = {{"period", "Period", settled.period, Unit::second}},
      .table = settled.table};
  const double drift = drift_of(settled, stop);
  report.measures.push_back({"drift", "Drift", drift});
  if (settled.period > 0 && drift > recovery_distance) {
    report.verdict += std::format(" It has not settled: {} cycles later its shape is {} away.",
                                  recovery_cycles, number_text(drift, 2));
  }
  if (const auto* const source = request.target ? request.target->as<CycleSource>() : nullptr) {
    const double error = cycle_error(request.controller, source->cycle(), free_cycles, stop).error;
    report.measures.push_back({"error", "Error", error});
    report.verdict += std::format(" Its error against the target is {}.", number_text(error, 2));
  }
  if (const std::optional<Floquet> found = floquet(settled, stop)) {
    report.lists.push_back({"multipliers", "Floquet multipliers", found->multipliers});
    report.measures.push_back({"slowest_multiplier", "Slowest multiplier", found->slowest()});
    report.verdict +=
        std::format(" The most lasting disturbance is multiplied by {} in each cycle.",
                    number_text(found->slowest(), 3));
  } else if (request.controller->as<VectorField>() != nullptr) {
    report.verdict += " No closed orbit of its equations was found, so there are no multipliers.";
  }
  return report;
}

Parameters kick_options(const Robot& robot, const Controller& controller) {
  std::vector<std::string> legs{"all"};
  for (const Leg& leg : robot.legs) legs.push_back(leg.name);
  return {{.name = "size",
           .label = "Size",
           .help = "What is added to each oscillator state, or to each joint if there are none.",
           .unit = has_dynamic_states(controller) ? Unit::none : Unit::radian,
           .minimum = -100,
           .maximum = 100,
           .value = Kick().size},
          Parameter::choice("leg", "Leg", "The leg that is kicked, or all of them.", legs)};
}

AnalysisReport run_kick(const AnalysisRequest& request, const std::stop_token& stop) {
  const SettledCycle settled = settle(request.controller, free_cycles, stop);
  const Kick kick{request.options["size"], request.options.whole("leg") - 1};
  const KickResponse response = kick_response(settled, *request.robot, kick, kick_phases, stop);
  const auto count = std::ranges::count(response.phases, true, &Recovery::recovered);
  std::vector<double> times;
  times.reserve(response.phases.size());
  for (const Recovery& phase : response.phases) times.push_back(phase.seconds);

  AnalysisReport report{
      .verdict = response.recovered
                     ? std::format("It recovers at all {} phases, in {} at most.", kick_phases,
                                   seconds_text(response.seconds))
                     : std::format("At {} of {} phases it does not recover within {} cycles.",
                                   kick_phases - count, kick_phases, recovery_cycles),
      .flags = {{"recovered", "Recovered", response.recovered}},
      .measures = {{"seconds", "Time to recover", response.seconds, Unit::second},
                   {"share", "Phases that recover", 1.0 * count / kick_phases, Unit::share}},
      .lists = {{"seconds_by_phase", "Time at each phase", times, Unit::second}},
      .table = kick_curve(settled, *request.robot, kick, 1.0 * response.worst / kick_phases, stop)};
  if (settled.period == 0 && !response.recovered) {
    report.verdict +=
        " It has no cycle to return to: even unkicked, it " + rhythm_text(settled) + ".";
  }
  if (!has_dynamic_states(*request.controller)) {
    report.verdict += " It has no oscillator states, so its joints were knocked instead.";
  }
  return report;
}

Parameter seed_option(const char* help) {
  return {.name = "seed", .label = "Seed", .help = help, .maximum = 1e9, .value = 1, .whole = true};
}

Parameters starts_options(const Robot& /*robot*/, const Controller& /*controller*/) {
  return {{.name = "count",
           .label = "Starts",
           .help = "How many random states are tried.",
           .minimum = 1,
           .maximum = 100'000,
           .value = 1000,
           .whole = true},
          seed_option("The same seed gives the same states.")};
}

AnalysisReport run_starts(const AnalysisRequest& request, const std::stop_token& stop) {
  const int count = request.options.whole("count");
  const RandomStarts result = random_starts(settle(request.controller, free_cycles, stop), count,
                                            request.options.whole("seed"), stop);
  Table table{{{"start"}, {"seconds", Unit::second}}};
  for (int i = 0; i < count; ++i) {
    table.columns[0].values.push_back(i + 1);
    table.columns[1].values.push_back(result.starts[i].recovered ? result.starts[i].seconds : NAN);
  }
  return {.verdict = std::format("{} of {} random starts reach its cycle within {} cycles.",
                                 result.recovered, count, recovery_cycles),
          .flags = {{"recovered", "All recovered", result.recovered == count}},
          .measures = {{"share", "Starts that recover", result.share(), Unit::share},
                       {"seconds", "Longest time to recover", result.seconds, Unit::second}},
          .table = table};
}

Parameters step_options(const Robot& /*robot*/, const Controller& controller) {
  std::vector<Input> inputs = controller.shape().inputs;
  if (inputs.empty()) inputs.push_back({.name = "none"});
  std::vector<std::string> names;
  names.reserve(inputs.size());
  for (const Input& input : inputs) names.push_back(input.name);
  const Input& first = inputs.front();
  return {Parameter::choice("input", "Input", "The input that jumps.", names),
          {.name = "value",
           .label = "Value",
           .help = "What it jumps to.",
           .minimum = std::ranges::min(inputs, {}, &Input::minimum).minimum,
           .maximum = std::ranges::max(inputs, {}, &Input::maximum).maximum,
           .value = std::lerp(first.minimum, first.maximum, 0.75F)},
          {.name = "cycles",
           .label = "Cycles",
           .help = "How many cycles the curves show after the jump.",
           .minimum = 1,
           .maximum = 100,
           .value = 8,
           .whole = true}};
}

// The mean of the outputs' ranges.
double swing_of(const SettledCycle& settled) {
  const std::vector<double> ranges =
      record_outputs(settled.start, static_cast<int>(settled.table.rows())).ranges();
  return std::ranges::fold_left(ranges, 0.0, std::plus()) / static_cast<double>(ranges.size());
}

AnalysisReport run_step(const AnalysisRequest& request, const std::stop_token& stop) {
  const Shape& shape = request.controller->shape();
  if (shape.inputs.empty()) {
    throw Error("input", "This controller has no inputs.", "Use a designed gait or a network.");
  }
  const SettledCycle before = settle(request.controller, free_cycles, stop);
  constexpr int cycles_before = 2;
  const InputStep step{cycles_before * before.duration, request.options.choice("input"),
                       request.options["value"]};
  StepResponse response =
      step_response(before, {step}, step.time + request.options["cycles"] * before.duration, stop);
  const SettledCycle after = settle(response.end, free_cycles, stop);
  const Unit unit = shape.outputs.front().unit;
  return {.verdict = std::format("With {} at {} it {}.", step.input, number_text(step.value),
                                 rhythm_text(after)),
          .flags = {{"periodic", "Repeats afterwards", after.period > 0}},
          .measures = {{"period_before", "Period before", before.period, Unit::second},
                       {"period", "Period after", after.period, Unit::second},
                       {"swing_before", "Mean swing before", swing_of(before), unit},
                       {"swing", "Mean swing after", swing_of(after), unit}},
          .table = std::move(response.table)};
}

AnalysisReport run_footfalls(const AnalysisRequest& request, const std::stop_token& stop) {
  const SettledCycle settled = settle(request.controller, free_cycles, stop);
  const Footfalls diagram = footfall_diagram(settled, request.robot);
  AnalysisReport::List duties{"duties", "Duty of each leg"};
  AnalysisReport::List phases{"phases", "Phase of each leg"};
  for (const LegSteps& leg : diagram.legs) {
    duties.values.push_back(leg.duty);
    phases.values.push_back(leg.phase);
  }
  AnalysisReport report{
      .verdict = std::format("It moves forwards at {}, {} three feet down.",
                             stored_text(diagram.speed, Unit::metre_per_second),
                             diagram.dynamic ? "at times with under" : "always with at least"),
      .flags = {{"dynamic", "Dynamic", diagram.dynamic}},
      .measures = {{"period", "Period", diagram.period, Unit::second},
                   {"speed", "Speed", diagram.speed, Unit::metre_per_second},
                   {"sideways_speed", "Sideways", diagram.sideways_speed, Unit::metre_per_second},
                   {"turn_rate", "Turn rate", diagram.turn_rate, Unit::radian_per_second}},
      .lists = {duties, phases},
      .table = diagram.paths};
  if (settled.period == 0) {
    report.verdict += " It has no cycle, so these figures are of one stretch of " +
                      seconds_text(settled.duration) + ".";
  }
  if (diagram.margin) {
    report.measures.push_back(
        {"stability_margin", "Stability margin", *diagram.margin, Unit::metre});
  }
  return report;
}

Parameters robustness_options(const Robot& /*robot*/, const Controller& /*controller*/) {
  return {{.name = "trials",
           .label = "Trials",
           .help = "How many trials there are at each bump height and push size.",
           .minimum = 1,
           .maximum = 10'000,
           .value = static_cast<double>(RobustnessOptions().trials),
           .whole = true},
          seed_option("The same seed gives the same trials.")};
}

AnalysisReport run_robustness(const AnalysisRequest& request, const std::stop_token& stop) {
  const RobustnessOptions options{request.options.whole("trials"),
                                  static_cast<std::uint32_t>(request.options["seed"])};
  const Robustness result = robustness(request.robot, request.controller, options, stop);
  AnalysisReport report{
      .verdict = std::format(
          "Of {} standard trials it stays upright in {}, and really walks in {}.", options.trials,
          shown_text(result.upright, Unit::share), shown_text(result.passed, Unit::share)),
      .measures = {{"passed", "Real walks", result.passed, Unit::share},
                   {"upright", "Upright", result.upright, Unit::share},
                   {"blow_ups", "Simulations that blew up", 1.0 * result.blow_ups}}};
  const auto add = [&](const Table& curves, const std::string& level, const char* label) {
    const std::array<std::pair<std::string, std::string>, 3> names{
        {{level, label},
         {"passed_by_" + level, "  real walks"},
         {"upright_by_" + level, "  upright"}}};
    for (const auto& [column, name] : std::views::zip(curves.columns, names)) {
      report.lists.push_back({name.first, name.second, column.values, column.unit});
      report.table.columns.push_back({name.first, column.unit, column.values});
    }
  };
  add(result.bumps, "bump_height", "Bump height");
  add(result.pushes, "push", "Push");
  return report;
}

}  // namespace

const std::vector<AnalysisTool>& analysis_tools() {
  static const std::vector<AnalysisTool> tools{
      {"cycle", "Measure the settled cycle: its period, error and Floquet multipliers.", no_options,
       run_cycle},
      {"kick", "Kick it at 16 phases, and time its way back.", kick_options, run_kick},
      {"starts", "Count the random states from which it reaches its cycle.", starts_options,
       run_starts},
      {"step", "Make an input jump, and compare the cycles before and after.", step_options,
       run_step},
      {"footfalls", "Find when each foot is down, the speed and the stability margin.", no_options,
       run_footfalls},
      {"robustness", "Find how often it walks on in physics, against bump height and push size.",
       robustness_options, run_robustness},
      hysteresis_tool(),
      hysteresis_map_tool()};
  return tools;
}

const AnalysisTool* find_analysis_tool(const std::string& name) {
  const auto found = std::ranges::find(analysis_tools(), name, &AnalysisTool::name);
  return found == analysis_tools().end() ? nullptr : &*found;
}

}  // namespace gaitsmith
