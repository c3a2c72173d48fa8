// The Kick button, which disturbs the running controller.
#pragma once

#include <QWidget>

#include "core/controllers/controller.h"

class QPushButton;

namespace gaitsmith {

class KickPartBox;
class NumberBox;
class Player;

// What a kick's size is measured in, and how great it may be.
struct KickScale {
  Unit unit = Unit::none;
  double limit = 0;
};
KickScale kick_scale(const Controller& controller);

class KickBar : public QWidget {
  Q_OBJECT

 public:
  explicit KickBar(Player& player, QWidget* parent = nullptr);

 Q_SIGNALS:
  void kicked(int leg);  // -1 for the whole body

 private:
  void follow_player();
  void kick();

  Player& player_;
  QPushButton* button_;
  NumberBox* state_size_;
  NumberBox* angle_size_;
  NumberBox* size_;  // the one of those two that suits the controller
  KickPartBox* part_;
};

}  // namespace gaitsmith
