// A few controls that can make room by moving behind a button.
#pragma once

#include <QWidget>

class QPushButton;

namespace gaitsmith {

class Foldaway : public QWidget {
 public:
  Foldaway(QWidget* content, const QString& title);

  void set_folded(bool folded);

 private:
  QWidget* content_;
  QPushButton* button_;
  QWidget* popup_;
};

}  // namespace gaitsmith
