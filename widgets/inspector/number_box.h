// A typed value in the window's units, written the same way in every locale.
#pragma once

#include <QDoubleSpinBox>

#include "core/base/unit.h"

namespace gaitsmith {

// It reports a typed value when the entry is complete, and takes the nearest one within its range.
class NumberBox : public QDoubleSpinBox {
 public:
  explicit NumberBox(Unit unit, QWidget* parent = nullptr);

  // These are in stored units, and the setters emit nothing.
  double stored() const { return value() / scale_; }
  void set_stored(double value);
  void set_stored_range(double minimum, double maximum);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return sizeHint(); }

 protected:
  QString textFromValue(double value) const override;
  double valueFromText(const QString& text) const override;
  QValidator::State validate(QString& text, int& position) const override;

 private:
  QString digits_of(QString text) const;

  double scale_;
};

}  // namespace gaitsmith
