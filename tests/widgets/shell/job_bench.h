// One main window for a whole suite, whose tests each go on from the one before.
#pragma once

#include "tests/widgets/shell/user.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/theme.h"

namespace gaitsmith {

class JobBench {
 protected:
  static constexpr int patience = 300'000;  // ms

  void open_window() {
    test::use_settings_in(folder_);
    apply_theme(Theme::light);
    window_ = std::make_unique<MainWindow>();
    window_->resize(1366, 768);
    test::show(*window_);
  }

  template <class Part = QWidget>
  Part& part(const QString& name) {
    return test::part<Part>(*window_, name);
  }
  Player& player() { return window_->player(); }
  const Item& selected() { return *window_->document().selected(); }

  QTemporaryDir folder_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace gaitsmith
