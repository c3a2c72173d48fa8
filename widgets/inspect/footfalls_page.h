// When each foot is down, and the path that it takes, for any controller.
#pragma once

#include "core/analysis/cycle_error.h"
#include "widgets/inspect/inspect_page.h"

namespace gaitsmith {

class FootfallDiagram;

class FootfallsPage : public InspectPage {
 public:
  FootfallsPage(Document& document, Player& player);

 private:
  void analyse() override;
  void redraw() override;
  void move_cursor() override;
  void show_reason(const QString& reason) override;

  std::optional<double> time_in_cycle() const;

  FootfallDiagram* diagram_;
  QLabel* remark_;
  std::optional<Reference> reference_;  // of the settled cycle
  ControllerPtr referenced_;            // whose cycle that is
  std::optional<double> phase_zero_;
};

}  // namespace gaitsmith
