// A message that floats over the top of another widget, so that nothing moves under the mouse.
#pragma once

#include <QTimer>

#include "widgets/theme/parts.h"

class QToolButton;

namespace gaitsmith {

class MessageBar : public Notice {
 public:
  explicit MessageBar(QWidget* over);

  // It stays until it is closed.
  void show_problem(const QString& text);
  // It goes after a moment.
  void show_success(const QString& text);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void place();

  QToolButton* close_;
  QTimer expiry_;
};

}  // namespace gaitsmith
