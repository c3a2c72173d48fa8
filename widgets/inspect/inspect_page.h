// A page of the Inspect workspace: a column of controls beside its plots. It follows the running
// controller, and works only while it can be seen.
#pragma once

#include <QWidget>
#include <optional>

#include "core/controllers/controller.h"
#include "widgets/document/job.h"
#include "widgets/inspect/signal_plots.h"
#include "widgets/plots/throttle.h"

class QLabel;
class QVBoxLayout;

namespace gaitsmith {

class Document;
class Player;
class PlotRow;
class Reference;

class InspectPage : public QWidget {
  Q_OBJECT

 public:
  // Whether it is yet to show the result for the present controller and controls.
  bool busy() const { return stale_ || job_.running(); }

 protected:
  InspectPage(Document& document, Player& player, bool shared_x);

  // The controller, its target, its inputs or a control of the page has changed. It may throw
  // Error, which is shown in place of the plots.
  virtual void analyse() = 0;
  // The run has moved on: the first at most ten times a second, and the second at every frame. They
  // are called only while the player's frames are those of controller().
  virtual void redraw() {}
  virtual void move_cursor() {}
  // Says why there is nothing to see.
  virtual void show_reason(const QString& reason);

  void request_analysis();
  void request_redraw();

  void add_control(const QString& label, QWidget* control);
  // The space under the controls, for a few lines of results.
  QLabel* add_remark();

  Player& player() const { return player_; }
  PlotRow& plots() const { return *plots_; }
  Job& job() { return job_; }
  const RobotPtr& robot() const { return robot_; }
  const ControllerPtr& controller() const { return controller_; }
  // Of the controller's cycle, or else 1 s.
  double cycle_time() const;
  // The controller after a reset, with the inputs that the user holds.
  Stepper held_stepper() const;
  // What the controller was trained on, if anything.
  std::optional<TargetCycle> target() const;
  // A time at which the run was at the reference's phase 0, judged by the cycle before `time`.
  std::optional<double> cycle_start(const Reference& reference, double time);
  // The time of the last kick, for as long as the way back from it is worth showing.
  std::optional<double> recent_kick() const;

  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  ControllerPtr present_target() const;
  std::vector<float> held_inputs() const;
  void notice_change();
  void catch_up();
  bool follows_player() const;

  Document& document_;
  Player& player_;
  QWidget* side_;
  QVBoxLayout* controls_;
  PlotRow* plots_;
  RobotPtr robot_;
  ControllerPtr controller_, target_;
  std::vector<float> inputs_;
  std::optional<double> kicked_at_, cycle_start_;
  bool stale_ = true;
  Throttle throttle_{[this] { catch_up(); }};
  Job job_;
};

}  // namespace gaitsmith
