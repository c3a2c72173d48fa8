// The page of Inspect that shows a reactive controller's neurons, at the moment under the cursor.
#pragma once

#include "widgets/inspect/inspect_page.h"
#include "widgets/reactive/reactive_diagram.h"

namespace gaitsmith {

class ChoiceBox;
class DiagramView;
class Facts;

class NetworkPage : public InspectPage {
 public:
  NetworkPage(Document& document, Player& player);

 private:
  void analyse() override;
  void redraw() override;
  void move_cursor() override;

  DiagramView* view_;
  ChoiceBox* legs_;
  Facts* facts_;
  std::optional<ReactiveDiagram> diagram_;
  std::shared_ptr<const Frame> shown_;
};

}  // namespace gaitsmith
