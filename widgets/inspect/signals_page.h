// The running controller's signals against time, over their targets.
#pragma once

#include "core/analysis/cycle_error.h"
#include "widgets/inspect/cursor_window.h"
#include "widgets/inspect/inspect_page.h"

class QTreeWidget;

namespace gaitsmith {

class SignalsPage : public InspectPage {
 public:
  SignalsPage(Document& document, Player& player);

 private:
  void analyse() override;
  void redraw() override;
  void move_cursor() override;

  void list_signals();
  void take_selection();
  bool too_fast() const;
  Interval follow_cursor();
  Interval held_window();

  QTreeWidget* tree_;
  QStringList listed_;  // the keys in the tree
  std::vector<NamedSignal> all_, chosen_;
  std::optional<TargetCycle> target_;
  std::optional<Reference> reference_;  // of the target
  CursorWindow window_;
};

}  // namespace gaitsmith
