// The response to steps in an input (Szadkowski et al., Fig. 8).
#pragma once

#include "widgets/inspect/inspect_page.h"

class QSpinBox;

namespace gaitsmith {

class ChoiceBox;
class NumberList;
class SignalGroupBox;

class StepsPage : public InspectPage {
 public:
  StepsPage(Document& document, Player& player);

 private:
  void analyse() override;

  ChoiceBox* input_;
  NumberList* values_;
  QSpinBox* cycles_;
  SignalGroupBox* group_;
  std::string valued_input_;  // the one that the values are meant for
};

}  // namespace gaitsmith
