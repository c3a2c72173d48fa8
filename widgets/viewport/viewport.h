// The picture of the walking robot, and the mouse's control of its camera. It draws only when the
// player has moved or the user has changed something.
#pragma once

#include <QOpenGLWidget>
#include <memory>

#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"

class QOpenGLFramebufferObject;

namespace gaitsmith {

class Player;
class Scene;

class Viewport : public QOpenGLWidget {
  Q_OBJECT

 public:
  // Whether this machine has the OpenGL that it needs. If not, none may be made.
  static bool available();

  explicit Viewport(Player& player, QWidget* parent = nullptr);
  ~Viewport() override;

  const Orbit& orbit() const { return orbit_; }
  void show_view(StandardView view);
  void set_following(bool following);
  void set_layer(bool Layers::* layer, bool shown);
  void set_highlighted(int leg);  // -1 for none

 Q_SIGNALS:
  void grid_step_changed(double metres);

 protected:
  void initializeGL() override;
  void paintGL() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void release_scene();
  void update_look();

  Player& player_;
  std::unique_ptr<Scene> scene_;
  std::unique_ptr<QOpenGLFramebufferObject> samples_;
  RobotPtr robot_;  // the one in the scene
  Orbit orbit_;
  Look look_;
  bool following_ = true;
  QPointF pointer_;
};

}  // namespace gaitsmith
