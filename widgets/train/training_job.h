// One training at a time, off the UI thread. Its result joins the project as one undo step.
#pragma once

#include "core/training/trainer.h"
#include "widgets/document/job.h"

namespace gaitsmith {

class Document;

class TrainingJob : public QObject {
  Q_OBJECT

 public:
  // What is known of the training that runs.
  struct Live {
    const Trainer* trainer = nullptr;
    TrainingRequest request;
    QString stage;
    double fraction = 0;
    Table history;
    ControllerPtr best;    // null until there is one
    bool resumed = false;  // from the checkpoint of the same training, which did not end
  };

  explicit TrainingJob(Document& document, QObject* parent = nullptr);

  // `target` is an item's id, or 0, and `from` may be null. The trainer must outlive the job.
  void start(const Trainer& trainer, int target, Parameters options, std::uint32_t seed,
             ControllerPtr from = nullptr);
  // Ends it soon, and keeps the best controller so far.
  void stop() { job_.stop(); }
  bool running() const { return job_.running(); }
  const Live& live() const { return live_; }

 Q_SIGNALS:
  void running_changed(bool running);
  // At most ten times a second.
  void progressed();
  // Nothing was added to the project.
  void failed(const QString& message);

 private:
  void add_result(int target, const std::string& name, TrainingResult result);
  void drop_checkpoint() const;

  Document& document_;
  Live live_;
  Job job_;  // last, so that the training has ended before the rest goes
};

}  // namespace gaitsmith
