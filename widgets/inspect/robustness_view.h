// The share of trials that a controller passes, against the bumps' height and the pushes' size. It
// works off the UI thread and only while it can be seen: first on a few trials, then on all.
#pragma once

#include <QTimer>

#include "core/analysis/robustness.h"
#include "widgets/document/job.h"
#include "widgets/plots/plot_row.h"

namespace gaitsmith {

class RobustnessView : public PlotRow {
  Q_OBJECT

 public:
  struct Subject {
    RobotPtr robot;
    ControllerPtr controller;  // may be null
    bool live = false;         // a training's best so far, which is only sampled now and then

    bool operator==(const Subject&) const = default;
  };

  explicit RobustnessView(QWidget* parent = nullptr);

  void set_subject(Subject subject);
  bool busy() const { return job_.running(); }

 Q_SIGNALS:
  // A sentence or two on what is drawn.
  void summarised(const QString& text);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void catch_up();
  void sample();
  void try_out(const RobustnessOptions& options, bool last);
  void draw(const Robustness& result, int trials);
  void clear(const QString& hint);

  Subject subject_;
  bool stale_ = true;
  QTimer rest_;  // runs between two samples of a training
  Job job_;
};

}  // namespace gaitsmith
