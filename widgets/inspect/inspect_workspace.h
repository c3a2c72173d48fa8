// Signals, portraits, recovery, step responses, footfalls, forces and robustness of the running
// controller, whatever its family, and how it compares with others.
#pragma once

#include <QTabWidget>

namespace gaitsmith {

class Document;
class Player;

// A further page, such as a family's diagram, is one more call of addTab.
class InspectWorkspace : public QTabWidget {
  Q_OBJECT

 public:
  InspectWorkspace(Document& document, Player& player, QWidget* parent = nullptr);
};

}  // namespace gaitsmith
