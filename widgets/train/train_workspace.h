// Training from the window, for every family in trainers().
#pragma once

#include <QTabWidget>

namespace gaitsmith {

class Document;
class Player;
class TrainPage;

// A further page, such as a study, is one more call of addTab. With one page there are no tabs.
class TrainWorkspace : public QTabWidget {
  Q_OBJECT

 public:
  TrainWorkspace(Document& document, Player& player, QWidget* parent = nullptr);

  // Whether a training runs, whose work would be lost if the project were closed now.
  bool training() const;

 private:
  TrainPage* page_;
};

}  // namespace gaitsmith
