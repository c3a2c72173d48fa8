// What the running walk has come to, in physics.
#pragma once

#include <QTimer>
#include <QWidget>

namespace gaitsmith {

class Facts;
class Player;

// It is hidden without physics.
class WalkStatus : public QWidget {
  Q_OBJECT

 public:
  WalkStatus(Player& player, QWidget* parent);

 private:
  void show_measures();

  Player& player_;
  Facts* facts_;
  QTimer refresh_;
};

}  // namespace gaitsmith
