// The controls that say what a hysteresis sweep is.
#pragma once

#include <QObject>

#include "core/analysis/hysteresis_choices.h"

class QLineEdit;

namespace gaitsmith {

class ChoiceBox;
class NumberList;

// The page lays the controls out, and so owns them.
class SweepForm : public QObject {
  Q_OBJECT

 public:
  explicit SweepForm(QObject* parent);

  // Keeps the user's choices as far as that controller has them. Throws Error if there is nothing
  // to sweep.
  void offer(const ControllerPtr& controller);
  // These throw Error on what cannot be read.
  HysteresisSweep sweep() const;
  SweptRange across() const;

  ChoiceBox* const preset_box;
  ChoiceBox* const swept_box;
  NumberList* const range_box;
  ChoiceBox* const watch_box;
  QLineEdit* const holds_box;
  ChoiceBox* const across_box;

 Q_SIGNALS:
  void edited();

 private:
  void show_sweep(const HysteresisSweep& sweep);
  void show_range(const SweptRange& range);
  void take_preset();
  void take_swept();
  void take_edit();
  Holds holds() const;

  ControllerPtr controller_;
};

}  // namespace gaitsmith
