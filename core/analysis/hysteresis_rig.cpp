#include "core/analysis/hysteresis_rig.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <ranges>
#include <set>

#include "core/analysis/signals.h"
#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

// A state that moves by less in a step is at rest. Just past a fold the state creeps, by about as
// much as the input is past it, so this also bounds the error of a switching point.
constexpr float resting_change = 2e-6F;
// Added to the states at each point, so that they do not stay balanced on an unstable point.
constexpr float nudge = 3e-5F;
constexpr double steady_envelope = 0.005;  // of its width, from one window to the next
constexpr int first_steps = 32;            // most signals are at rest by then
constexpr int most_windows = 40;
constexpr double longest_period = 30;     // s
constexpr std::size_t most_probed = 300;  // states; probing takes their square

void require_within(const Sweepable& what, double value) {
  Parameters range{
      {.name = what.name, .unit = what.unit, .minimum = what.minimum, .maximum = what.maximum}};
  range.set(what.name, value);
}

int watched_state(const Controller& controller, const std::string& name) {
  const Shape& shape = controller.shape();
  const int output = index_of(shape.outputs, name);
  const int state =
      output >= 0 ? controller.family_states() + output : index_of(shape.states, name);
  if (state >= 0) return state;
  throw Error(name, "This controller has no such state or output.",
              "Use " + list_text(watchable_names(controller)) + ".");
}

// Finds which states alter which within a step, by trying.
class Prober {
 public:
  explicit Prober(std::size_t count) : count_(count), feeds_(count * count), random_(count) {}

  bool feeds(std::size_t from, std::size_t to) const { return feeds_[to * count_ + from] != 0; }

  // From the stepper's state, with the family's part of it scattered by up to `scatter`.
  void probe(Stepper stepper, float scatter) {
    const std::span<float> state = stepper.state();
    std::vector<float> family(std::from_range, state.first(stepper.controller()->family_states()));
    for (float& value : family) value += scatter * draw();
    // An output that is still on its way at its servo's top speed would seem to depend on nothing.
    state.back() = 1;
    for (int i = 0; i < catching_up; ++i) {
      std::ranges::copy(family, state.begin());
      stepper.step();
    }
    std::ranges::copy(family, state.begin());
    const std::vector<float> start(std::from_range, state);
    stepper.step();
    const std::vector<float> plain(std::from_range, state);
    for (std::size_t from = 0; from < count_; ++from) {
      std::ranges::copy(start, state.begin());
      state[from] += 2 * scatter * draw();
      stepper.step();
      for (std::size_t to = 0; to < count_; ++to) {
        if (state[to] != plain[to]) feeds_[to * count_ + from] = 1;
      }
    }
  }

 private:
  static constexpr int catching_up = 12;  // steps

  float draw() { return static_cast<float>(random_() % 2001) / 1000 - 1; }

  std::size_t count_;
  std::vector<char> feeds_;
  std::minstd_rand random_;  // seeded by the count, so that a result repeats
};

}  // namespace

double SettledLevel::distance_to(const SettledLevel& other) const {
  return std::max(std::abs(low - other.low), std::abs(high - other.high));
}

std::vector<double> spaced_values(const SweptRange& range, int points) {
  std::vector<double> values(points);
  for (int i = 0; i < points; ++i) values[i] = std::lerp(range.from, range.to, i / (points - 1.0));
  return values;
}

SweepRig::SweepRig(ControllerPtr controller, std::span<const SweptRange> axes,
                   const std::string& watch, const Holds& holds)
    : controller_(std::move(controller)) {
  std::set<std::string> taken;
  const auto take = [&](const std::string& name) {
    if (taken.insert(name).second) return find_sweepable(*controller_, name);
    throw Error(name, "It is swept or held twice.", "Name it once.");
  };
  inputs_.assign_range(controller_->shape().inputs | std::views::transform(&Input::usual));
  for (const auto& [name, value] : holds) {
    const Sweepable held = take(name);
    require_within(held, value);
    if (held.input >= 0) {
      inputs_[held.input] = static_cast<float>(value);
    } else {
      Parameters parameters = controller_->parameters();
      parameters.set(name, value);
      controller_ = controller_->with(parameters);
    }
  }
  for (const SweptRange& range : axes) {
    const Sweepable& axis = axes_.emplace_back(take(range.name));
    require_within(axis, range.from);
    require_within(axis, range.to);
    if (range.from == range.to) {
      throw Error(range.name, "The sweep ends where it starts.", "Give two different ends.");
    }
  }
  watched_ = watched_state(*controller_, watch);
  find_causes(axes);
}

Stepper SweepRig::start() const {
  Stepper stepper(controller_);
  std::ranges::copy(inputs_, stepper.inputs().begin());
  return stepper;
}

void SweepRig::move_to(Stepper& stepper, std::span<const double> values) const {
  std::optional<Parameters> edited;
  for (const auto& [axis, value] : std::views::zip(axes_, values)) {
    if (axis.input >= 0) {
      stepper.inputs()[axis.input] = static_cast<float>(value);
    } else {
      if (!edited) edited = controller_->parameters();
      edited->set(axis.name, axis.whole ? std::round(value) : value);
    }
  }
  if (!edited) return;
  Stepper next(controller_->with(*edited));
  if (next.state().size() != stepper.state().size() || next.inputs().size() != inputs_.size()) {
    throw Error(std::ranges::find(axes_, -1, &Sweepable::input)->name,
                "It changes which states there are, so they cannot be carried along.",
                "Sweep something else.");
  }
  std::ranges::copy(stepper.inputs(), next.inputs().begin());
  std::ranges::copy(stepper.state(), next.state().begin());
  stepper = std::move(next);
}

// A signal can rest while a rhythm elsewhere goes on, and can stand still while a change is on its
// way to it. So it is at rest when all that it depends on is.
void SweepRig::find_causes(std::span<const SweptRange> axes) {
  const std::size_t count = controller_->shape().states.size();
  if (count > most_probed) {
    causes_.assign_range(std::views::iota(0, static_cast<int>(count)));
    return;
  }
  Prober prober(count);
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    Stepper stepper = start();
    std::vector<double> values;
    values.reserve(axes.size());
    for (const SweptRange& range : axes) values.push_back(std::lerp(range.from, range.to, share));
    move_to(stepper, values);
    for (const float scatter : {0.1F, 0.3F, 1.F, 10.F}) prober.probe(stepper, scatter);
  }
  causes_ = {watched_};
  for (std::size_t next = 0; next < causes_.size(); ++next) {
    for (int from = 0; std::cmp_less(from, count); ++from) {
      if (prober.feeds(from, causes_[next]) && !std::ranges::contains(causes_, from)) {
        causes_.push_back(from);
      }
    }
  }
}

SettledLevel SweepRig::settle(Stepper& stepper, std::span<const double> values,
                              const std::stop_token& stop) const {
  move_to(stepper, values);
  const Controller& controller = *stepper.controller();
  const std::span<float> state = stepper.state();
  std::vector<float> before;
  before.reserve(causes_.size());
  for (const int cause : causes_) {
    if (controller.shape().states[cause].role == State::Role::dynamic) {
      state[cause] += nudge * static_cast<float>(1 + cause % 3) / 3;
    }
    before.push_back(state[cause]);
  }

  SettledLevel level;
  const auto comes_to_rest = [&](int steps) {
    level = {std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (int step = 0; step < steps; ++step) {
      stepper.step();
      bool moved = false;
      for (auto [cause, was] : std::views::zip(causes_, before)) {
        moved |= std::abs(state[cause] - was) > resting_change * std::max(1.F, std::abs(was));
        was = state[cause];
      }
      const double now = state[watched_];
      if (!moved) {
        level = {now, now};
        return true;
      }
      level = {std::min(level.low, now), std::max(level.high, now)};
    }
    return false;
  };
  if (comes_to_rest(first_steps)) return level;

  const double period = controller.period();
  const int window = std::max(
      first_steps, steps_for(controller, 2 * (period > 0 ? std::min(period, longest_period) : 1)));
  const bool fading = state.back() < 1;
  const int unheeded =
      fading ? steps_for(controller, controller.shape().fade_time) / window + 1 : 0;
  // The windows grow, since a command may slow the rhythm until a part of it passes for the whole.
  int length = window;
  int left = (most_windows + unheeded) * window;
  for (int count = -unheeded; left > 0 && !stop.stop_requested(); ++count) {
    const SettledLevel last = level;
    if (count > 0) length += length / 2;
    left -= length;
    if (comes_to_rest(length)) return level;
    const double allowed =
        steady_envelope * (level.high - level.low) + resting_change * std::abs(level.middle());
    if (count > 0 && level.distance_to(last) <= allowed) return level;
  }
  level.settled = false;
  return level;
}

}  // namespace gaitsmith
