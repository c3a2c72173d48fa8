// The bar under the 3D view: restart, step, play, a slider over the history, the speed, and the
// world.
#pragma once

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace gaitsmith {

class Player;

class Transport : public QWidget {
  Q_OBJECT

 public:
  explicit Transport(Player& player, QWidget* parent = nullptr);

 private:
  void show_controls();
  void show_time();

  Player& player_;
  QAction* play_ = nullptr;
  QSlider* scrubber_;
  QLabel* time_;
  QComboBox* rate_;
  QTimer refresh_;
};

}  // namespace gaitsmith
