#include "core/analysis/recovery.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <ranges>

#include <oneapi/tbb/parallel_for.h>

#include "core/analysis/cycle_error.h"
#include "core/base/error.h"
#include "core/controllers/capabilities.h"

namespace gaitsmith {
namespace {

// A disturbed controller, which is run only as far as it is asked about.
class WayBack {
 public:
  WayBack(Stepper disturbed, const Reference& reference)
      : stepper_(std::move(disturbed)),
        reference_(reference),
        cycle_(steps_for(*stepper_.controller(), reference.period())),
        outputs_{static_cast<int>(stepper_.outputs().size()), stepper_.controller()->shape().step} {
  }

  // Of the cycle of outputs that begins so many steps after the disturbance.
  double distance(int first) {
    while (outputs_.rows() < first + cycle_) outputs_.add(stepper_.step());
    const auto stretch =
        std::span(outputs_.values).subspan(first * outputs_.width, cycle_ * outputs_.width);
    return reference_.align(stretch, outputs_.step).error;
  }

  // The cycle after must be near too, lest the output be only passing through.
  Recovery recovery(const std::stop_token& stop) {
    const auto is_far = [&](int first) { return distance(first) > recovery_distance; };
    for (int cycle = 0; cycle < recovery_cycles && !stop.stop_requested(); ++cycle) {
      const int first = cycle * cycle_;
      if (is_far(first) || is_far(first + cycle_)) continue;
      const auto earlier = std::views::iota(std::max(0, first - cycle_), first + 1);
      return {true, *std::ranges::partition_point(earlier, is_far) * outputs_.step};
    }
    return {false, recovery_cycles * reference_.period()};
  }

 private:
  Stepper stepper_;
  const Reference& reference_;
  int cycle_;  // steps
  Samples outputs_;
};

Stepper kicked(const SettledCycle& settled, const Robot& robot, const Kick& kick, double phase) {
  Stepper stepper = settled.start;
  const Controller& controller = *stepper.controller();
  const long steps = std::lround(phase * settled.duration / controller.shape().step);
  for (long i = 0; i < steps; ++i) stepper.step();
  apply_kick(stepper.state(), controller, robot, kick);
  return stepper;
}

// From each of `count` disturbed states.
std::vector<Recovery> recoveries(const SettledCycle& settled, int count,
                                 const std::function<Stepper(int)>& disturbed,
                                 const std::stop_token& stop) {
  const Reference reference(settled);
  std::vector<Recovery> results(count);
  tbb::parallel_for(0, count, [&](int i) {
    if (!stop.stop_requested()) results[i] = WayBack(disturbed(i), reference).recovery(stop);
  });
  return results;
}

}  // namespace

bool has_dynamic_states(const Controller& controller) {
  return std::ranges::contains(controller.shape().states, State::Role::dynamic, &State::role);
}

std::vector<int> kicked_states(const Controller& controller, const Robot& robot, int leg) {
  const bool dynamic = has_dynamic_states(controller);
  std::vector<int> places;
  for (const auto& [place, state] : std::views::enumerate(controller.shape().states)) {
    const bool takes_kicks = dynamic
                                 ? state.role == State::Role::dynamic
                                 : state.role == State::Role::output_stage && !state.output.empty();
    if (takes_kicks && (leg < 0 || robot.leg_of(state.output) == leg)) {
      places.push_back(static_cast<int>(place));
    }
  }
  return places;
}

void apply_kick(std::span<float> state, const Controller& controller, const Robot& robot,
                const Kick& kick) {
  const std::vector<int> places = kicked_states(controller, robot, kick.leg);
  if (places.empty()) {
    throw Error("leg", "None of this controller's states belongs to that leg.",
                "Kick the whole body.");
  }
  for (const int place : places) state[place] += static_cast<float>(kick.size);
}

KickResponse kick_response(const SettledCycle& settled, const Robot& robot, const Kick& kick,
                           int phases, const std::stop_token& stop) {
  std::vector<Recovery> results = recoveries(
      settled, phases, [&](int i) { return kicked(settled, robot, kick, 1.0 * i / phases); }, stop);
  const auto worst = std::ranges::max_element(results, {}, &Recovery::seconds);
  return {.recovered = std::ranges::all_of(results, &Recovery::recovered),
          .seconds = worst->seconds,
          .worst = static_cast<int>(worst - results.begin()),
          .phases = results};
}

Table kick_curve(const SettledCycle& settled, const Robot& robot, const Kick& kick, double phase,
                 const std::stop_token& stop) {
  const Controller& controller = *settled.start.controller();
  const Reference reference(settled);
  WayBack way(kicked(settled, robot, kick, phase), reference);
  const Recovery recovery = way.recovery(stop);
  const double beyond = std::max(settled.duration, recovery.seconds / 2);
  const int last = steps_for(controller, recovery.seconds + (recovery.recovered ? beyond : 0));

  Column time{"time", Unit::second};
  Column distance{"distance"};
  constexpr int points = 200;
  for (int first = 0; first <= last && !stop.stop_requested(); first += 1 + last / points) {
    time.values.push_back(first * controller.shape().step);
    distance.values.push_back(way.distance(first));
  }
  return {{time, distance}};
}

RandomStarts random_starts(const SettledCycle& settled, int count, std::uint32_t seed,
                           const std::stop_token& stop) {
  const Controller& controller = *settled.start.controller();
  const auto* const field = controller.as<VectorField>();
  if (!has_dynamic_states(controller)) {
    throw Error("", "This controller has no oscillator states to start at random.",
                "Use a network, such as a Matsuoka CPG.");
  }
  const auto random_state = [&](int number) {
    // The engine's numbers are the same everywhere; those of the distributions are not.
    std::seed_seq seeds{seed, static_cast<std::uint32_t>(number)};
    std::mt19937 engine(seeds);
    Stepper stepper = settled.start;
    for (int i = 0; i < controller.family_states(); ++i) {
      if (controller.shape().states[i].role != State::Role::dynamic) continue;
      const double least = field != nullptr ? field->least_start(i) : -1;
      const double share = (static_cast<double>(engine()) + 0.5) * 0x1p-32;
      stepper.state()[i] = static_cast<float>(std::lerp(least, 1.0, share));
    }
    return stepper;
  };

  RandomStarts result{.starts = recoveries(settled, count, random_state, stop)};
  for (const Recovery& start : result.starts) {
    if (!start.recovered) continue;
    ++result.recovered;
    result.seconds = std::max(result.seconds, start.seconds);
  }
  return result;
}

}  // namespace gaitsmith
