#include "core/controllers/evolved/evolved_controller.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

using runtime::leg_angles;
using runtime::leg_phases;
using runtime::phase_steps;
using runtime::Sequencer;

constexpr double shortest_step_time = 0.04;
constexpr double longest_step_time = 1;
constexpr int scratch_size = leg_angles * (2 * phase_steps + 1);

// The fade should end before the second tripod lands, since feet that are only half lifted drag and
// turn the body. But steeply mounted legs stride far from where they stand, and one tripod alone
// would pull the body sideways on the way there; with half the way on each, the pulls cancel.
double fade_time_of(const LegPlan& plan) {
  const auto steep = [](const LegDesign& leg) { return std::abs(leg.mount) > 40; };
  return std::ranges::any_of(plan.designs, steep) ? 0.8 : 0.4;
}

Shape shape_of(const LegPlan& plan) {
  // From the middle of a phase, one tripod lifts while the other stays where it stands.
  constexpr float start = float{Sequencer::middle} / Sequencer::per_cycle;
  return {.inputs = {command_input("forward"), command_input("turn")},
          .states = {{"phase", Unit::none, State::Role::phase, start},
                     {"turning", Unit::none, State::Role::discrete},
                     {"turn_balance", Unit::none, State::Role::discrete}},
          .outputs = plan.outputs,
          .step = EvolvedController::tick,
          .fade_time = fade_time_of(plan)};
}

void append_design(std::vector<float>& table, const LegDesign& design,
                   const std::array<std::vector<float>, leg_phases>& genes) {
  for (int phase = 0; phase < leg_phases; ++phase) {
    table.append_range(design.starts[phase]);
    table.append_range(genes[phase]);
  }
}

// The time in which the slowest servo of that leg makes its largest step.
double time_needed(const LegPlan& plan, int leg, const PhasePath& path) {
  double longest = 0;
  for (int step = 0; step < phase_steps; ++step) {
    const auto from = plan.legs[leg].joints(path[step]);
    const auto to = plan.legs[leg].joints(path[step + 1]);
    for (int i = 0; i < leg_angles; ++i) {
      const double speed = plan.outputs[leg * leg_angles + i].speed;
      longest = std::max(longest, std::abs(to[i] - from[i]) / speed);
    }
  }
  return longest;
}

}  // namespace

EvolvedController::EvolvedController(const LegPlan& plan, const Brain& brain, Stepping stepping)
    : EvolvedController(plan, brain, motion_of(plan, brain, stepping)) {}

EvolvedController::EvolvedController(const LegPlan& plan, const Brain& brain, Motion motion)
    : Controller(shape_of(plan), equations_for(plan, brain, motion)),
      plan_(plan),
      motion_(std::move(motion)) {}

EvolvedController::Motion EvolvedController::motion_of(const LegPlan& plan, const Brain& brain,
                                                       Stepping stepping) {
  if (brain.genes.size() != plan.designs.size()) {
    throw Error("genomes",
                std::format("There are {} pairs of them for {} designs of leg.", brain.genes.size(),
                            plan.designs.size()),
                "Give one pair for each design.");
  }
  Motion motion{.stepping = stepping, .least_step_time = shortest_step_time};
  for (std::size_t design = 0; design < plan.designs.size(); ++design) {
    std::vector<float> table;
    append_design(table, plan.designs[design], brain.genes[design]);
    auto& paths = motion.paths.emplace_back();
    for (int phase = 0; phase < leg_phases; ++phase) {
      std::array<float, scratch_size> scratch{};
      brain.trace(table.data(), phase, scratch.data());
      for (int i = 0; i < leg_angles * (phase_steps + 1); ++i) {
        paths[phase][i % (phase_steps + 1)][i / (phase_steps + 1)] = scratch[i];
      }
    }
  }
  for (int leg = 0; leg < std::ssize(plan.legs); ++leg) {
    for (const PhasePath& path : motion.paths[plan.legs[leg].design]) {
      const double whole_milliseconds = std::ceil(1000 * time_needed(plan, leg, path)) / 1000;
      motion.least_step_time =
          std::clamp(whole_milliseconds, motion.least_step_time, longest_step_time);
    }
  }
  double& step_time = motion.stepping.step_time;
  step_time = std::clamp(step_time, motion.least_step_time, longest_step_time);
  motion.pace = static_cast<int>(Sequencer::per_step * tick / step_time + 1e-6);
  return motion;
}

Equations EvolvedController::equations_for(const LegPlan& plan, const Brain& brain,
                                           const Motion& motion) {
  Equations equations =
      brain.equations(static_cast<int>(plan.legs.size()), static_cast<int>(plan.designs.size()),
                      motion.pace, motion.stepping.interpolate ? 1 : 0);
  for (const LegMount& leg : plan.legs) {
    equations.table.append_range(std::array<int, 3>{leg.design, leg.right, leg.second_tripod});
    equations.table.append_range(leg.offsets);
    equations.table.append_range(leg.scales);
  }
  for (std::size_t design = 0; design < plan.designs.size(); ++design) {
    append_design(equations.table, plan.designs[design], brain.genes[design]);
  }
  equations.scratch = scratch_size;
  return equations;
}

LegMoment EvolvedController::moment_of(int leg, std::span<const float> state) const {
  const LegMount& mount = plan_.legs[leg];
  const int at = Sequencer::read(state.data())
                     .position_of(mount.right, mount.second_tripod, stepping().interpolate);
  return {.phase = at / Sequencer::per_phase,
          .step = at % Sequencer::per_phase / Sequencer::per_step,
          .part = static_cast<double>(at % Sequencer::per_step) / Sequencer::per_step};
}

double EvolvedController::period() const { return tick * Sequencer::per_cycle / pace(); }

Parameters EvolvedController::parameters() const {
  Parameter interpolate = Parameter::choice(
      "interpolate", "Interpolate",
      "Moves the joints evenly between steps; off, they jump at each step as in the paper.",
      {"on", "off"});
  interpolate.value = stepping().interpolate ? 0 : 1;
  return {{.name = "step_time",
           .label = "Step time",
           .help = "Of each of a cycle's twenty steps at a full command; the servos set the least.",
           .unit = Unit::second,
           .minimum = motion_.least_step_time,
           .maximum = longest_step_time,
           .value = stepping().step_time},
          interpolate};
}

Stepping EvolvedController::stepping_of(const Parameters& parameters) {
  return {parameters["step_time"], parameters.choice("interpolate") == "on"};
}

Stepping EvolvedController::read_stepping(const JsonNode& saved) {
  return {saved["step_time"].number(shortest_step_time, longest_step_time),
          saved["interpolate"].boolean()};
}

Json EvolvedController::save_without_genomes() const {
  Json json = plan_json(plan_);
  json["step_time"] = stepping().step_time;
  json["interpolate"] = stepping().interpolate;
  return json;
}

}  // namespace gaitsmith
