// What only physics knows, against time: the servos' torques, the feet's forces and the attitude.
#pragma once

#include "widgets/inspect/cursor_window.h"
#include "widgets/inspect/inspect_page.h"

class QPushButton;

namespace gaitsmith {

class ChoiceBox;

class ForcesPage : public InspectPage {
 public:
  ForcesPage(Document& document, Player& player);

 private:
  void analyse() override;
  void redraw() override;
  void move_cursor() override;

  ChoiceBox* leg_;
  QPushButton* turn_on_;
  CursorWindow window_;
};

}  // namespace gaitsmith
