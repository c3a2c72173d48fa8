// What the running walk has come to, in physics.
#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;

namespace gaitsmith {

class Document;
class Facts;
class Player;

// It is hidden without physics.
class WalkStatus : public QWidget {
  Q_OBJECT

 public:
  WalkStatus(const Document& document, Player& player, QWidget* parent);

 private:
  void show_measures();

  const Document& document_;
  Player& player_;
  QLabel* heading_;
  Facts* facts_;
  QTimer refresh_;
};

}  // namespace gaitsmith
