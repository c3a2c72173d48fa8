#include "widgets/document/player.h"

#include <QElapsedTimer>
#include <QTimer>
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "widgets/document/document.h"
#include "widgets/document/history.h"
#include "widgets/document/simulation_thread.h"

namespace gaitsmith {
namespace {

using Live = SimulationThread::Live;

constexpr int tick_milliseconds = 17;
constexpr double longest_tick = 0.2;  // s; after a longer stall the robot does not leap ahead
constexpr double longest_skip = 10;   // s simulated at once, to reach a moment of the cycle
constexpr int most_settling_steps = 50;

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

// Where a controller comes from. A new one of the same origin is an edit of the old.
struct Origin {
  int item = 0;  // -1 for a preview
  std::shared_ptr<const Table> training;

  bool operator==(const Origin&) const = default;
};

}  // namespace

class Player::Engine {
 public:
  Engine(Player& player, Document& document)
      : player(player), document(document), simulation([this] {
          QMetaObject::invokeMethod(&timer, [this] { advance(); }, Qt::QueuedConnection);
        }) {
    timer.setTimerType(Qt::PreciseTimer);
    timer.setInterval(tick_milliseconds);
    connect(&timer, &QTimer::timeout, &player, [this] { tick(); });
  }

  // Runs `change` between two steps, with the history up to date before and after.
  void with_run(const std::function<void(Live&)>& change) {
    simulation.between_steps([&](Live& live) {
      collect(live);
      change(live);
      collect(live);
    });
  }

  void follow_document() {
    const Item* item = document.selected();
    const ControllerPtr next = previewed ? previewed : item ? item->controller : nullptr;
    if (next == controller && robot == document.project().robot) return;
    Origin next_origin{previewed ? -1 : item ? item->id : 0};
    if (!previewed && item && item->training) next_origin.training = item->training->history;

    const bool both = next && controller && robot == document.project().robot;
    const bool edited = both && next_origin == origin && same_signals(next->shape(), shape());
    const bool walks_on = both && (drives(*next, *robot) ? drives(*controller, *robot)
                                                         : edited && !drives(*controller, *robot));
    const ControllerPtr previous = std::exchange(controller, next);
    robot = document.project().robot;
    origin = next_origin;
    if (!walks_on || history.at(history.latest())->body.fell) {
      start();
    } else {
      with_run([&](Live& live) { edited ? take_edit(live, *previous) : take_over(live); });
    }
    Q_EMIT player.run_changed();
    if (!edited) Q_EMIT player.controls_changed();
    if (!edited || !timer.isActive()) Q_EMIT player.moved();
  }

  // From the standing pose. Commands keep their values.
  void start() {
    with_run([&](Live& live) {
      Run run(robot, controller ? controller : std::make_shared<Standing>());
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
      live.publish();
      settled = controller ? shape().fade_time : 0;
      place_cursor(live, 0);
    });
  }

  bool set_input(Run& run, const std::string& name, double value) const {
    const int index = index_of(shape().inputs, name);
    if (index < 0) return false;
    const Input& input = shape().inputs[index];
    float& held = run.stepper().inputs()[index];
    const float next = std::clamp(static_cast<float>(value), input.minimum, input.maximum);
    return std::exchange(held, next) != next;
  }

  // A replay ends when the user acts on the robot.
  void go_live(Live& live) {
    if (live.time - cursor > shape().step) place_cursor(live, live.time);
  }

  void place_cursor(Live& live, double time) { cursor = wanted = live.goal = time; }

  const Shape& shape() const { return controller->shape(); }

  Player& player;
  Document& document;
  RobotPtr robot;
  ControllerPtr controller, previewed;
  Origin origin;
  History history;
  double cursor = 0;
  double wanted = 0;   // where the clock would have the cursor
  double settled = 0;  // from this time on, the frames show the present controller's full motion
  double rate = 1;
  QElapsedTimer clock;
  QTimer timer;
  SimulationThread simulation;  // last, so that it stops first

 private:
  void collect(Live& live) {
    for (FramePtr& frame : live.fresh) history.add(std::move(frame));
    live.fresh.clear();
  }

  void read_clock() {
    const double elapsed = static_cast<double>(clock.nsecsElapsed()) * 1e-9;
    clock.start();
    wanted = std::min(wanted + elapsed * rate, cursor + longest_tick * rate);
  }

  // Nothing is simulated ahead of the clock, so that an edit shows in the very next frame.
  void tick() {
    const bool lagging = cursor < wanted;
    read_clock();
    with_run([this](Live& live) { live.goal = wanted; });
    if (lagging || history.latest() >= wanted) advance();
  }

  void advance() {
    with_run([](Live&) {});
    const double next = std::clamp(wanted, history.earliest(), history.latest());
    if (std::exchange(cursor, next) != next) Q_EMIT player.moved();
  }

  void take_over(Live& live) {
    live.run->hand_over(controller, false);
    history.clear();
    live.step();
    settled = live.time + shape().fade_time;
    place_cursor(live, live.time);
  }

  void take_edit(Live& live, const Controller& previous) {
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
  }

  // The picture that follows an edit is drawn before the thread could answer, and would be old.
  void catch_up(Live& live) {
    read_clock();
    while (live.time < wanted) live.step();
    cursor = wanted;
  }

  // The body cannot go back in time, so it goes on to the same moment of its next cycle.
  void walk_to_cursor_phase(Live& live, const Controller& previous) {
    const double period = previous.period();
    const double step = previous.shape().step;
    const double behind = live.time - cursor;
    if (period <= 0 || period > longest_skip || behind <= step) return;
    const long steps = std::lround((period - std::fmod(behind, period)) / step);
    for (long i = 0; i < steps; ++i) live.step();
    collect(live);
  }

  // Repeats the last step until the servos have reached the edited pose.
  void redo_last_frame(Live& live) {
    const Frame& before = *history.at(live.time, -1);
    Stepper& stepper = live.run->stepper();
    for (int i = 0; i < most_settling_steps; ++i) {
      const std::vector<float> outputs(std::from_range, stepper.outputs());
      std::copy_n(before.state.begin(), controller->family_states(), stepper.state().begin());
      stepper.state().back() = before.state.back();  // the fade
      if (live.run->step().outputs == outputs) break;
    }
    live.publish();
  }
};

Player::Player(Document& document, QObject* parent)
    : QObject(parent), engine_(std::make_unique<Engine>(*this, document)) {
  connect(&document, &Document::changed, this, [this] { engine_->follow_document(); });
  connect(&document, &Document::replaced, this, [this] {
    engine_->with_run([](Live& live) { live = {}; });
    engine_->previewed = nullptr;
    engine_->robot = nullptr;
    engine_->follow_document();
    set_playing(true);
  });
  engine_->follow_document();
  set_playing(true);
}

Player::~Player() = default;

const RobotPtr& Player::robot() const { return engine_->robot; }
const ControllerPtr& Player::controller() const { return engine_->controller; }
FramePtr Player::frame() const { return engine_->history.at(cursor()); }
Frame Player::blended_frame() const { return engine_->history.blended(cursor()); }
double Player::cursor() const { return engine_->cursor; }
double Player::earliest() const { return engine_->history.earliest(); }
double Player::latest() const { return engine_->history.latest(); }
bool Player::playing() const { return engine_->timer.isActive(); }
double Player::rate() const { return engine_->rate; }

std::vector<FramePtr> Player::frames(double from, double to) const {
  return engine_->history.between(from, to);
}

void Player::set_playing(bool playing) {
  if (playing == this->playing()) return;
  if (playing) {
    engine_->clock.start();
    engine_->timer.start();
  } else {
    engine_->timer.stop();
    engine_->with_run([this](Live& live) { engine_->place_cursor(live, cursor()); });
  }
  Q_EMIT controls_changed();
}

void Player::set_rate(double rate) {
  if (std::exchange(engine_->rate, rate) != rate) Q_EMIT controls_changed();
}

void Player::seek(double time) {
  set_playing(false);
  engine_->with_run(
      [&](Live& live) { engine_->place_cursor(live, std::clamp(time, earliest(), latest())); });
  Q_EMIT moved();
}

void Player::step(int frames) {
  set_playing(false);
  const double from = frame()->time;
  const auto ahead = std::ssize(this->frames(from, latest())) - 1;
  engine_->with_run([&](Live& live) {
    for (auto i = ahead; i < frames; ++i) live.step();
  });
  seek(engine_->history.at(from, frames)->time);
}

void Player::seek_phase(double phase) {
  const int state = controller() ? index_of(engine_->shape().states, "phase") : -1;
  if (state < 0) return;
  // The frames must hold a whole cycle of the controller as it is now.
  const double cycle = std::min(controller()->period(), longest_skip) + 2 * engine_->shape().step;
  engine_->with_run([&](Live& live) {
    while (live.time < engine_->settled + cycle) live.step();
  });
  seek(engine_->history.time_of_phase(state, phase).value_or(cursor()));
}

void Player::restart() {
  engine_->start();
  Q_EMIT run_changed();
  Q_EMIT moved();
}

double Player::input(const std::string& name) const {
  const int index = controller() ? index_of(engine_->shape().inputs, name) : -1;
  double value = 0;
  if (index >= 0) {
    engine_->simulation.between_steps(
        [&](Live& live) { value = live.run->stepper().inputs()[index]; });
  }
  return value;
}

void Player::set_input(const std::string& name, double value) {
  if (!controller()) return;
  bool differs = false;
  engine_->with_run([&](Live& live) {
    differs = engine_->set_input(*live.run, name, value);
    if (differs && playing()) engine_->go_live(live);
  });
  if (differs) Q_EMIT controls_changed();
}

void Player::disturb(std::function<void(std::span<float> state)> change) {
  if (!controller()) return;
  double time = 0;
  engine_->with_run([&, change = std::move(change)](Live& live) {
    change(live.run->stepper().state());
    engine_->go_live(live);
    time = live.time;
  });
  set_playing(true);
  Q_EMIT disturbed(time);
}

void Player::preview(ControllerPtr controller) {
  engine_->previewed = std::move(controller);
  engine_->follow_document();
}

}  // namespace gaitsmith
