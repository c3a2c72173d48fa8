// How long the controller takes to recover from kicks of several sizes (Szadkowski et al., Fig. 4).
#pragma once

#include "widgets/inspect/inspect_page.h"

namespace gaitsmith {

class KickPartBox;
class NumberList;

class RecoveryPage : public InspectPage {
 public:
  RecoveryPage(Document& document, Player& player);

 private:
  void analyse() override;
  void show_reason(const QString& reason) override;

  KickPartBox* part_;
  NumberList* sizes_;
  QLabel* remark_;
};

}  // namespace gaitsmith
