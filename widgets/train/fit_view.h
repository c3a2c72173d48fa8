// How well a controller does: its outputs with their target, or without a target its foot paths.
#pragma once

#include <QWidget>

#include "core/controllers/controller.h"
#include "widgets/document/job.h"
#include "widgets/inspect/signal_plots.h"

namespace gaitsmith {

class PlotView;
class SignalGroupBox;

class FitView : public QWidget {
  Q_OBJECT

 public:
  struct Subject {
    RobotPtr robot;
    ControllerPtr controller;  // if null, the target is shown alone
    ControllerPtr target;      // a CycleSource, or null
    bool live = false;         // a best so far, which gets only a short run to settle

    bool operator==(const Subject&) const = default;
  };

  // The owner finds a place for `joints`, which chooses the outputs.
  explicit FitView(SignalGroupBox& joints, QWidget* parent = nullptr);

  // The picture follows when its run, off the UI thread, is over.
  void set_subject(Subject subject);

 private:
  struct Fit {
    Subject subject;
    Table table;  // of the signals, if there is a target
    std::optional<Plot> foot_paths;
    std::optional<TargetCycle> target;
    std::optional<double> error;
  };

  static Fit run(const Subject& subject, const std::stop_token& stop);
  void catch_up();
  void draw();

  SignalGroupBox& joints_;
  PlotView* view_;
  Subject wanted_, started_;
  Fit fit_;
  Job job_;
};

}  // namespace gaitsmith
