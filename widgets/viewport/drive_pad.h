// Steering: a slider for each of `forward`, `sideways` and `turn` that the controller has, and the
// keys. A key overrides its slider only while it is held.
#pragma once

#include <map>
#include <vector>

#include "widgets/viewport/controls.h"

class QKeyEvent;
class QSlider;

namespace gaitsmith {

class Player;

class DrivePad : public FloatingCard {
  Q_OBJECT

 public:
  // The letter keys work anywhere in the window of `view`, and the arrows while it has the focus.
  DrivePad(Player& player, QWidget& view);

 protected:
  bool eventFilter(QObject* receiver, QEvent* event) override;

 private:
  struct Row {
    std::vector<QWidget*> widgets;
    QSlider* slider = nullptr;
    double resting = 0;  // what the command returns to when its keys are let go
  };
  struct Push {
    int command = 0;
    int direction = 0;
  };

  void show_commands();
  bool press(const QWidget& receiver, const QKeyEvent& event);
  bool release(int key);
  void steer(int command);
  bool is_held(int command) const;
  bool is_stopped() const;
  void stop_or_go();

  Player& player_;
  QWidget& view_;
  std::vector<Row> rows_;
  QToolButton* stop_ = nullptr;
  std::map<int, Push> held_;  // by key
};

}  // namespace gaitsmith
