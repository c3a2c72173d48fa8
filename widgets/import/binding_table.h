// Which column of a recording drives which joint.
#pragma once

#include <QWidget>
#include <vector>

#include "core/gait/recording_binding.h"

class QComboBox;
class QPushButton;
class QTableWidget;

namespace gaitsmith {

// A joint that is given to one column is taken from any other.
class BindingTable : public QWidget {
  Q_OBJECT

 public:
  explicit BindingTable(RobotPtr robot, QWidget* parent = nullptr);

  // These two emit nothing.
  void set_columns(const Cycle& cycle);
  void set_binding(const Binding& binding);
  Binding binding() const;

 Q_SIGNALS:
  void edited();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void offer(QPushButton* button, const Binding& binding);

  RobotPtr robot_;
  QTableWidget* table_;
  QPushButton* by_name_;
  std::vector<QComboBox*> choices_;
  Binding proposed_, in_order_, none_;
};

}  // namespace gaitsmith
