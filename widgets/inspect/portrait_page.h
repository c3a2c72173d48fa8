// Phase portraits of two or three signals: the settled cycle, and the running controller's way to
// it (Szadkowski et al., Figs. 5 and 6).
#pragma once

#include <array>

#include "widgets/inspect/inspect_page.h"

namespace gaitsmith {

class ChoiceBox;

class PortraitPage : public InspectPage {
 public:
  PortraitPage(Document& document, Player& player);

  // Turns to that leg's joints, unless the user has chosen the signals.
  void prefer_leg(int leg);

 private:
  void analyse() override;
  void redraw() override;
  void move_cursor() override;

  void list_signals();
  void list_figures(const std::vector<NamedSignal>& all);
  void take_figure();
  PlotSeries series_of(const Table& table) const;
  std::optional<PlotSeries> target_series() const;

  ChoiceBox* figure_;  // ready choices of the signals
  std::array<ChoiceBox*, 3> boxes_{};
  ChoiceBox* view_;
  QLabel* remark_;
  bool user_chose_ = false;
  std::optional<int> preferred_leg_;  // until the page has turned to it
  std::vector<NamedSignal> axes_;     // two or three
  std::optional<PlotSeries> cycle_, target_;
};

}  // namespace gaitsmith
