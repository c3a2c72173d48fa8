#include "widgets/shell/message_bar.h"

#include <QEvent>
#include <QShortcut>
#include <QToolButton>
#include <algorithm>

namespace gaitsmith {

MessageBar::MessageBar(QWidget* over) : Notice(over), close_(new QToolButton(this)) {
  setObjectName("message");
  setContentsMargins(14, 10, 38, 10);
  close_->setText("×");
  close_->setToolTip("Close (Esc)");
  close_->setAutoRaise(true);
  close_->setFixedSize(24, 24);
  expiry_.setSingleShot(true);
  connect(close_, &QToolButton::clicked, this, &QWidget::hide);
  connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
  connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, &QWidget::hide);
  over->installEventFilter(this);
}

void MessageBar::show_problem(const QString& text) {
  expiry_.stop();
  say(text, Tone::problem);
  place();
}

void MessageBar::show_success(const QString& text) {
  expiry_.start(2500);
  say(text, Tone::good);
  place();
}

bool MessageBar::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize) place();
  return Notice::eventFilter(watched, event);
}

void MessageBar::place() {
  const int room = parentWidget()->width();
  const int width = std::min({fontMetrics().horizontalAdvance(text()) + 64, room - 24, 720});
  setGeometry((room - width) / 2, 48, width, heightForWidth(width));
  close_->move(width - 30, 5);
  raise();
}

}  // namespace gaitsmith
