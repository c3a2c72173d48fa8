// Where the robot walks: the Kinematic | Physics switch and, in physics, the terrain.
#pragma once

#include <QWidget>
#include <functional>

class QComboBox;
class QToolButton;

namespace gaitsmith {

class NumberBox;
class Player;
struct World;

class WorldBar : public QWidget {
  Q_OBJECT

 public:
  explicit WorldBar(Player& player, QWidget* parent = nullptr);

 private:
  QToolButton* make_mode(const char* name, const QString& text, const QString& help, bool physics);
  void change(const std::function<void(World&)>& edit);
  void show_world();

  Player& player_;
  QAction* toggle_;
  QComboBox* terrain_;
  NumberBox *height_, *slope_;
  QToolButton *kinematic_, *physics_;
};

// "15 mm bumps", "flat ground": what follows "on".
QString ground_text(const World& world);

}  // namespace gaitsmith
