// The inside of the Player: the clock, the history, and what a change does to the running robot.
#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "core/base/table.h"
#include "widgets/document/history.h"
#include "widgets/document/player.h"
#include "widgets/document/simulation_thread.h"

namespace gaitsmith {

class Player::Engine {
 public:
  using Live = SimulationThread::Live;
  static constexpr double longest_skip = 10;  // s simulated at once, to reach a moment of the cycle

  // Where a controller comes from. A new one of the same origin is an edit of the old.
  struct Origin {
    int item = 0;  // -1 for a preview
    std::shared_ptr<const Table> training;

    bool operator==(const Origin&) const = default;
  };

  Engine(Player& player, Document& document);

  // Runs `change` between two steps, with the history up to date before and after.
  void with_run(const std::function<void(Live&)>& change);
  void follow_document();
  // From the standing pose. Commands keep their values.
  void start();
  bool set_input(Run& run, const std::string& name, double value) const;
  // A replay ends when the user acts on the robot.
  void go_live(Live& live);
  void place_cursor(Live& live, double time) { cursor = wanted = live.goal = time; }
  const Shape& shape() const { return controller->shape(); }

  Player& player;
  Document& document;
  RobotPtr robot;
  ControllerPtr controller, previewed;
  World world;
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
  // True if the robot must start again, since its start is another.
  bool follow_arena();
  Run make_run();
  void collect(Live& live);
  void read_clock();
  void tick();
  void advance();
  void take_over(Live& live);
  void take_edit(Live& live, const Controller& previous);
  void catch_up(Live& live);
  void walk_to_cursor_phase(Live& live, const Controller& previous);
  void redo_last_frame(Live& live);
};

}  // namespace gaitsmith
