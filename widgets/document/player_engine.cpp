#include "widgets/document/player_engine.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/simulation/arena.h"
#include "core/simulation/wiring.h"
#include "widgets/document/document.h"

namespace gaitsmith {
namespace {

constexpr int tick_milliseconds = 17;
constexpr double longest_tick = 0.2;  // s; after a longer stall the robot does not leap ahead
constexpr int most_settling_steps = 50;
constexpr double settling_time = 0.25;  // s, in which real joints reach an edited pose
constexpr double lying_time = 0.8;      // s, after which a preview that has fallen is stood up

// Runs in an empty project. It drives no joint, so the robot stands.
class Standing : public Controller {
 public:
  Standing() : Controller({.step = longest_step}, {.step = [](auto...) {}}) {}

  std::string kind() const override { return {}; }
  double period() const override { return 0; }
  Json save() const override { return {}; }
};

template <class Signal>
bool same_names(const std::vector<Signal>& one, const std::vector<Signal>& other) {
  return std::ranges::equal(one, other, {}, &Signal::name, &Signal::name);
}

bool same_signals(const Shape& one, const Shape& other) {
  return same_names(one.inputs, other.inputs) && same_names(one.states, other.states) &&
         same_names(one.outputs, other.outputs);
}

// An arena's sensors work without it.
bool needs_physics(const Controller& controller) {
  return !senses_arena(controller.shape()) &&
         std::ranges::contains(controller.shape().inputs, Input::Role::sensor, &Input::role);
}

}  // namespace

Player::Engine::Engine(Player& player, Document& document)
    : player(player), document(document), simulation([this] {
        QMetaObject::invokeMethod(&timer, [this] { advance(); }, Qt::QueuedConnection);
      }) {
  timer.setTimerType(Qt::PreciseTimer);
  timer.setInterval(tick_milliseconds);
  connect(&timer, &QTimer::timeout, &player, [this] { tick(); });
}

void Player::Engine::with_run(const std::function<void(Live&)>& change) {
  simulation.between_steps([&](Live& live) {
    collect(live);
    change(live);
    collect(live);
  });
}

// A preview walks on open ground, as it does in training.
bool Player::Engine::follow_arena() {
  const ArenaPtr next = previewed ? nullptr : document.project().arena;
  const ArenaPtr previous = std::exchange(world.arena, next);
  if (next == previous) return false;
  if (next && (!previous || next->start != previous->start)) return true;
  with_run([&](Live& live) {
    live.run->set_arena(next);
    live.publish();
    if (timer.isActive() && controller) go_live(live);
  });
  Q_EMIT player.moved();
  return false;
}

void Player::Engine::follow_document() {
  const Item* item = document.selected();
  const ControllerPtr next = previewed ? previewed : item ? item->controller : nullptr;
  const bool new_start = follow_arena();
  if (next == controller && robot == document.project().robot) {
    if (new_start) player.restart();
    return;
  }
  Origin next_origin{previewed ? -1 : item ? item->id : 0};
  if (!previewed && item && item->training) next_origin.training = item->training->history;

  const bool both = next && controller && robot == document.project().robot;
  const bool edited = both && next_origin == origin && same_signals(next->shape(), shape());
  const bool walks_on = both && (drives(*next, *robot) ? drives(*controller, *robot)
                                                       : edited && !drives(*controller, *robot));
  const ControllerPtr previous = std::exchange(controller, next);
  robot = document.project().robot;
  origin = next_origin;
  const bool into_physics = !edited && !world.physics && next && needs_physics(*next);
  world.physics = world.physics || into_physics;
  // A preview is renewed many times a second, and its fall should still be seen.
  const bool stays_down = edited && previewed;
  if (!walks_on || into_physics || new_start ||
      (!stays_down && is_down(*history.at(history.latest())))) {
    start();
  } else {
    with_run([&](Live& live) { edited ? take_edit(live, *previous) : take_over(live); });
  }
  if (into_physics) Q_EMIT player.world_changed();
  Q_EMIT player.run_changed();
  if (!edited) Q_EMIT player.controls_changed();
  if (!edited || !timer.isActive()) Q_EMIT player.moved();
}

// A robot that physics cannot take goes on without it.
Run Player::Engine::make_run() {
  const ControllerPtr running = controller ? controller : std::make_shared<Standing>();
  try {
    return {robot, running, world};
  } catch (const Error& error) {
    world.physics = false;
    QTimer::singleShot(0, &player, [this, message = QString(error.what())] {
      Q_EMIT player.world_changed();
      Q_EMIT document.refused(message);
    });
    return {robot, running, world};
  }
}

void Player::Engine::start() {
  Run run = make_run();
  with_run([&](Live& live) {
    if (live.run && controller) {
      const Stepper& old = live.run->stepper();
      for (std::size_t i = 0; i < old.inputs().size(); ++i) {
        const Input& input = old.controller()->shape().inputs[i];
        if (input.role == Input::Role::command && old.inputs()[i] != input.usual) {
          set_input(run, input.name, old.inputs()[i]);
        }
      }
    }
    live = {.run = std::move(run)};
    history.clear();
    live.measure_from_here();
    live.publish();
    settled = controller ? shape().fade_time : 0;
    place_cursor(live, 0);
  });
}

bool Player::Engine::set_input(Run& run, const std::string& name, double value) const {
  const int index = index_of(shape().inputs, name);
  if (index < 0) return false;
  const Input& input = shape().inputs[index];
  const float before = run.stepper().inputs()[index];
  const float next = std::clamp(static_cast<float>(value), input.minimum, input.maximum);
  run.set_input(name, next);
  return before != next;
}

void Player::Engine::go_live(Live& live) {
  if (live.time - cursor > shape().step) place_cursor(live, live.time);
}

void Player::Engine::collect(Live& live) {
  for (FramePtr& frame : live.fresh) history.add(std::move(frame));
  live.fresh.clear();
}

void Player::Engine::read_clock() {
  const double elapsed = static_cast<double>(clock.nsecsElapsed()) * 1e-9;
  clock.start();
  wanted = std::min(wanted + elapsed * rate, cursor + longest_tick * rate);
}

// Nothing is simulated ahead of the clock, so that an edit shows in the very next frame.
void Player::Engine::tick() {
  const bool lagging = cursor < wanted;
  read_clock();
  with_run([this](Live& live) { live.goal = wanted; });
  if (lagging || history.latest() >= wanted) advance();
}

void Player::Engine::advance() {
  with_run([](Live&) {});
  const double next = std::clamp(wanted, history.earliest(), history.latest());
  if (std::exchange(cursor, next) == next) return;
  if (previewed && timer.isActive() && is_down(*history.at(cursor - lying_time))) {
    return player.restart();
  }
  Q_EMIT player.moved();
}

void Player::Engine::take_over(Live& live) {
  live.run->hand_over(controller, false);
  live.measure_from_here();
  history.clear();
  live.step();
  settled = live.time + shape().fade_time;
  place_cursor(live, live.time);
}

void Player::Engine::take_edit(Live& live, const Controller& previous) {
  if (timer.isActive()) {
    live.run->hand_over(controller, true);
    go_live(live);
    catch_up(live);
  } else {
    walk_to_cursor_phase(live, previous);
    live.run->hand_over(controller, true);
    redo_last_frame(live);
    place_cursor(live, live.time);
  }
  settled = std::max(settled, live.time);
  if (!previewed) live.measure_from_here();
}

// The picture that follows an edit is drawn before the thread could answer, and would be old.
void Player::Engine::catch_up(Live& live) {
  read_clock();
  while (live.time < wanted) live.step();
  cursor = wanted;
}

// The body cannot go back in time, so it goes on to the same moment of its next cycle.
void Player::Engine::walk_to_cursor_phase(Live& live, const Controller& previous) {
  const double period = previous.period();
  const double step = previous.shape().step;
  const double behind = live.time - cursor;
  if (period <= 0 || period > longest_skip || behind <= step) return;
  const long steps = std::lround((period - std::fmod(behind, period)) / step);
  for (long i = 0; i < steps; ++i) live.step();
  collect(live);
}

// Repeats the last step until the servos have reached the edited pose.
void Player::Engine::redo_last_frame(Live& live) {
  const Frame& before = *history.at(live.time, -1);
  Stepper& stepper = live.run->stepper();
  const int least = world.physics ? static_cast<int>(settling_time / shape().step) : 0;
  for (int i = 0; i < least + most_settling_steps; ++i) {
    const std::vector<float> outputs(std::from_range, stepper.outputs());
    std::copy_n(before.state.begin(), controller->family_states(), stepper.state().begin());
    stepper.state().back() = before.state.back();  // the fade
    if (live.run->step().outputs == outputs && i >= least) break;
  }
  live.publish();
}

}  // namespace gaitsmith
