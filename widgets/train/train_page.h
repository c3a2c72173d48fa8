// Trains a controller, and shows the training that runs or the one that made the selected item.
#pragma once

#include <QWidget>
#include <map>

#include "widgets/plots/throttle.h"
#include "widgets/train/fit_view.h"
#include "widgets/train/training_job.h"

class QBoxLayout;
class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace gaitsmith {

class Player;
class PlotRow;
class RobustnessView;
class TrainingForm;
struct Item;

class TrainPage : public QWidget {
  Q_OBJECT

 public:
  TrainPage(Document& document, Player& player, QWidget* parent = nullptr);

  bool training() const { return job_.running(); }

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void lay_out();
  void start();
  void follow_job();
  void preview();
  void check_robot();
  bool can_go_on() const;

  void redraw();
  void show_live();
  void show_trained(const Item& item);
  void show_invitation();
  void show_history(const Trainer& trainer, const Table& history, const QString& hint);
  void show_quality(const Trainer& trainer, const FitView::Subject& subject);
  void show_status(const QString& headline, const QColor& colour, const QString& text);

  Document& document_;
  Player& player_;
  TrainingForm* form_ = nullptr;
  QPushButton* train_;
  QPushButton* train_on_;
  QPushButton* stop_;
  QCheckBox* walk_;
  QProgressBar* progress_;
  QBoxLayout* plots_ = nullptr;
  PlotRow* curves_;
  FitView* fit_ = nullptr;
  RobustnessView* robustness_;
  QLabel* status_;
  std::map<const Trainer*, QString> obstacles_;  // why each cannot drive the robot
  std::map<const Trainer*, bool> previews_;      // as the user has ticked it
  QString failure_;  // of the last training, until the user goes on to something else
  int selected_ = 0;
  bool browsing_ = false;  // the user has turned from the selected controller to a new training
  bool previewing_ = false;
  Throttle throttle_{[this] { redraw(); }};
  Job checking_;
  TrainingJob job_;
};

}  // namespace gaitsmith
