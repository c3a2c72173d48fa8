// The page of Inspect that looks inside an evolved circuit or network, at the step under the
// cursor.
#pragma once

#include <array>

#include "widgets/inspect/inspect_page.h"

class QCheckBox;
class QSlider;

namespace gaitsmith {

class ChoiceBox;
class DiagramView;

class EvolvedPage : public InspectPage {
  Q_OBJECT

 public:
  EvolvedPage(Document& document, Player& player);

  // "Circuit" or "Network"; empty if the page has nothing to show of that controller.
  static QString title_for(const Controller* controller);

 protected:
  void analyse() override;
  void move_cursor() override;
  void show_reason(const QString& reason) override;

 private:
  DiagramView* view_;
  ChoiceBox* leg_;
  ChoiceBox* angle_;
  ChoiceBox* phase_;
  QSlider* step_;
  QCheckBox* dead_wires_;
  QLabel* remark_;
  std::optional<std::array<int, 2>> shown_;  // the phase and the step
};

}  // namespace gaitsmith
