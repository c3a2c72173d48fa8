// A form made from Parameters: a slider and a typed value for each number, in the window's units,
// and a list for each choice. The controls are named NAME_slider, NAME_value and NAME_choice.
#pragma once

#include <QString>
#include <QWidget>
#include <set>
#include <vector>

#include "core/base/parameters.h"

class QComboBox;
class QGridLayout;
class QSlider;

namespace gaitsmith {

class NumberBox;

class ParameterForm : public QWidget {
  Q_OBJECT

 public:
  explicit ParameterForm(QWidget* parent = nullptr);

  // With the user's edits.
  const Parameters& parameters() const { return parameters_; }
  // Emits nothing. The controls stay if only values, ranges or choices differ, so it may be called
  // in the middle of a drag.
  void set_parameters(const Parameters& parameters);

 Q_SIGNALS:
  // parameters() holds the new value.
  void edited(const QString& name);
  // A drag, a key press or an entry is over.
  void gesture_ended();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Row {
    QSlider* slider = nullptr;
    NumberBox* number = nullptr;
    QComboBox* choice = nullptr;
  };

  void rebuild();
  QGridLayout* add_group(const QString& title);
  Row add_row(QGridLayout& grid, const Parameter& parameter);
  void show_values();
  void edit(const std::string& name, double value);

  Parameters parameters_;
  std::vector<Row> rows_;
  std::set<QString> open_groups_;
  QWidget* content_ = nullptr;
};

}  // namespace gaitsmith
