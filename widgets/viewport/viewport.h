// The picture of the walking robot, and the mouse's control of its camera and of pushes. It draws
// only when the player has moved or the user has changed something.
#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>

#include "widgets/arena/arena_mover.h"
#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"
#include "widgets/viewport/pusher.h"

namespace gaitsmith {

class Canvas;
class Player;
class Scene;

class Viewport : public QWidget {
  Q_OBJECT

 public:
  Viewport(std::unique_ptr<Canvas> canvas, Player& player, ArenaEditor& arena,
           QWidget* parent = nullptr);
  ~Viewport() override;

  const Orbit& orbit() const { return orbit_; }
  void show_view(StandardView view);
  void set_following(bool following);
  void set_layer(bool Layers::* layer, bool shown);
  void set_highlighted(int leg);  // -1 for none

 Q_SIGNALS:
  void frame_drawn();
  void grid_step_changed(double metres);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void redraw();
  void draw_scene();
  void update_look();
  void follow_world();
  void follow_arena();
  void show_hand();

  Player& player_;
  std::unique_ptr<Canvas> canvas_;
  std::unique_ptr<Scene> scene_;
  RobotPtr robot_;  // the one in the scene
  Orbit orbit_;
  Pusher pusher_{player_, orbit_};
  ArenaMover mover_;
  Look look_;
  bool following_ = true;
  bool stale_ = true;  // the canvas does not show the present scene
  QTimer moving_;      // runs until the picture has been still for a moment
  QPointF pointer_;
};

}  // namespace gaitsmith
