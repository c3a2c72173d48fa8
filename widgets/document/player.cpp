#include "widgets/document/player.h"

#include <algorithm>
#include <utility>

#include "widgets/document/document.h"
#include "widgets/document/player_engine.h"

namespace gaitsmith {

using Live = SimulationThread::Live;

bool is_down(const Frame& frame) {
  return frame.body.fell || (frame.body.dynamics && frame.body.dynamics->blew_up);
}

Player::Player(Document& document, QObject* parent)
    : QObject(parent), engine_(std::make_unique<Engine>(*this, document)) {
  connect(&document, &Document::changed, this, [this] { engine_->follow_document(); });
  connect(&document, &Document::replaced, this, [this] {
    engine_->with_run([](Live& live) { live = {}; });
    engine_->previewed = nullptr;
    engine_->robot = nullptr;
    engine_->world = {};
    engine_->follow_document();
    Q_EMIT world_changed();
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
const World& Player::world() const { return engine_->world; }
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
  const double cycle =
      std::min(controller()->period(), Engine::longest_skip) + 2 * engine_->shape().step;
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

WalkMeasures Player::measures() const {
  WalkMeasures measures;
  engine_->simulation.between_steps([&](Live& live) { measures = live.meter->measures(); });
  return measures;
}

void Player::set_world(const World& world) {
  World next = world;
  next.arena = engine_->world.arena;  // the project's
  if (std::exchange(engine_->world, next) == next) return;
  restart();
  Q_EMIT world_changed();
}

void Player::set_physics(bool on) {
  World changed = world();
  changed.physics = on;
  set_world(changed);
}

void Player::push(const Vector3& force, double seconds) {
  if (!world().physics) return;
  const bool acts = force != Vector3{};
  engine_->with_run([&](Live& live) {
    live.run->body().push(force);
    live.push_ends = live.time + seconds;
    if (acts && controller()) engine_->go_live(live);
  });
  if (acts) set_playing(true);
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

void Player::with_body(const std::function<void(Body&)>& change) {
  engine_->with_run([&](Live& live) { change(live.run->body()); });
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
