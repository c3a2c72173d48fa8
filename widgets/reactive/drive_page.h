// The page of Inspect that drives a reactive controller by hand. Its controls always show the
// commands in force, also while the sensors give them.
#pragma once

#include <QWidget>
#include <array>

#include "widgets/plots/throttle.h"

class QButtonGroup;
class QPushButton;
class QRadioButton;

namespace gaitsmith {

class ParameterForm;
class Player;
class StridePad;

class DrivePage : public QWidget {
  Q_OBJECT

 public:
  explicit DrivePage(Player& player);

 protected:
  void showEvent(QShowEvent* /*event*/) override { show_commands(); }

 private:
  using Commands = std::array<float, 5>;  // I1 to I5

  QLayout* make_actions();
  bool is_reactive() const;
  bool is_steered() const;
  Commands commands() const;
  void drive(const Commands& commands, bool by_hand = true);
  void turn_over();
  void show_commands();

  Player& player_;
  QRadioButton* by_sensors_;
  QRadioButton* by_hand_;
  QPushButton* turn_over_;
  QButtonGroup* actions_;
  StridePad* pad_;
  ParameterForm* sliders_;
  Throttle throttle_{[this] { show_commands(); }};
};

}  // namespace gaitsmith
