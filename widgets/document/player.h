// Runs the selected item on a thread of its own, and keeps the last minute of it. The 3D view and
// the plots all read that history, at one time cursor. It is called from the UI thread only.
#pragma once

#include <QObject>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "core/simulation/run.h"

namespace gaitsmith {

class Document;
struct WalkMeasures;
using FramePtr = std::shared_ptr<const Frame>;

// Whether the robot has fallen, or its simulation has blown up.
bool is_down(const Frame& frame);

class Player : public QObject {
  Q_OBJECT

 public:
  // It follows the document: an edit acts on the walking robot at once, also while it is paused.
  explicit Player(Document& document, QObject* parent = nullptr);
  ~Player() override;

  // What the frames belong to. With nothing selected the controller is null, and the robot stands.
  const RobotPtr& robot() const;
  const ControllerPtr& controller() const;

  // The frame at the cursor; never null.
  FramePtr frame() const;
  // The robot's angles and placement at the cursor itself, between frames, for smooth slow motion.
  Frame blended_frame() const;
  // The frames from `from` to `to` seconds. All have the signals of controller().
  std::vector<FramePtr> frames(double from, double to) const;
  double cursor() const;
  double earliest() const;
  double latest() const;

  // A controller that has sensors turns physics on when it takes over, and another project turns
  // it off. In another world the robot starts again from standing.
  const World& world() const;
  void set_world(const World& world);
  void set_physics(bool on);
  // A force on the body, in the world's frame, for that much simulated time or until the next call.
  // It plays. Without physics it does nothing.
  void push(const Vector3& force, double seconds = std::numeric_limits<double>::infinity());

  // Up to latest(), since the start or the last change of the controller other than a preview's.
  WalkMeasures measures() const;

  bool playing() const;
  void set_playing(bool playing);
  double rate() const;
  void set_rate(double rate);  // 1 is real time
  // These three pause.
  void seek(double time);
  void step(int frames);
  void seek_phase(double phase);  // the latest moment at which the state `phase` has that value
  void restart();

  // The value in force; 0 if there is no input of that name, in which case setting does nothing.
  double input(const std::string& name) const;
  void set_input(const std::string& name, double value);

  // Changes the body between two steps.
  void with_body(const std::function<void(Body&)>& change);
  // Changes the running controller's state between two steps, and plays.
  void disturb(std::function<void(std::span<float> state)> change);

  // Runs a controller that is not in the project, such as a training's best so far, in place of the
  // selected item. Null goes back to that item. A preview that falls is stood up again.
  void preview(ControllerPtr controller);

 Q_SIGNALS:
  // The cursor has moved, or the frame under it has changed: at most 60 times a second.
  void moved();
  // robot() or controller() is another, or the history has been emptied.
  void run_changed();
  // playing(), rate() or an input has changed.
  void controls_changed();
  void world_changed();
  void disturbed(double time);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace gaitsmith
