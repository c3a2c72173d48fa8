// The 3D view with all that belongs to it: its camera tools, the driving controls, its notes and
// the transport. Without OpenGL a message stands in for the picture, and the rest works.
#pragma once

#include <QWidget>

class QLabel;
class QMenu;
class QPushButton;

namespace gaitsmith {

class Document;
class Notice;
class Player;
class Viewport;

class Stage : public QWidget {
  Q_OBJECT

 public:
  Stage(Document& document, Player& player, QWidget* parent = nullptr);

  // Camera, Show, Playback and Shove, for a menu bar. The first two are missing without OpenGL.
  const QList<QMenu*>& menus() const { return menus_; }

 private:
  QWidget* make_tools(Viewport& viewport);
  QLayout* make_note();
  QMenu* make_shoves();
  QLabel* make_push_hint();
  void show_note();

  Player& player_;
  Notice* note_;
  QPushButton* stand_up_;
  QList<QMenu*> menus_;
};

}  // namespace gaitsmith
