// The page of Inspect that sweeps an input or a parameter up and down.
#pragma once

#include "widgets/inspect/inspect_page.h"
#include "widgets/plots/plot.h"

class QCheckBox;

namespace gaitsmith {

class SweepForm;
struct Hysteresis;

class HysteresisPage : public InspectPage {
 public:
  HysteresisPage(Document& document, Player& player);

 private:
  void analyse() override;
  void show_reason(const QString& reason) override;
  void show_plots();
  void list_switches(const Hysteresis& result);

  SweepForm* form_;
  QLabel* switches_ = nullptr;
  QCheckBox* with_map_;
  Plot curve_, map_;
};

}  // namespace gaitsmith
