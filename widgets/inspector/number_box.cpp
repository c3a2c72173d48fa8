#include "widgets/inspector/number_box.h"

#include <algorithm>

#include "core/base/text.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

NumberBox::NumberBox(Unit unit, QWidget* parent)
    : QDoubleSpinBox(parent), scale_(names_of(unit).scale) {
  const QString symbol = qt_text(names_of(unit).shown);
  const bool joined = symbol.isEmpty() || symbol == "%" || symbol.startsWith(u'°');
  setSuffix(joined ? symbol : " " + symbol);
  setDecimals(12);
  setKeyboardTracking(false);
  setButtonSymbols(NoButtons);
  setStepType(AdaptiveDecimalStepType);
  setAlignment(Qt::AlignRight);
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void NumberBox::set_stored(double value) {
  const QSignalBlocker blocker(this);
  if (value != stored()) setValue(value * scale_);
}

void NumberBox::set_stored_range(double minimum, double maximum) {
  const QSignalBlocker blocker(this);
  setRange(minimum * scale_, maximum * scale_);
}

QSize NumberBox::sizeHint() const {
  return {fontMetrics().horizontalAdvance("000.0 mm") + 16, QDoubleSpinBox::sizeHint().height()};
}

QString NumberBox::textFromValue(double value) const { return qt_text(number_text(value)); }

QString NumberBox::digits_of(QString text) const {
  if (!suffix().isEmpty()) text.remove(suffix().trimmed());
  return text.trimmed();
}

double NumberBox::valueFromText(const QString& text) const {
  // The text is rounded, so reading it back unchanged must not count as an edit.
  const QString digits = digits_of(text);
  if (digits == textFromValue(value())) return value();
  return std::clamp(parse_number(digits.toStdString()).value_or(value()), minimum(), maximum());
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const {
  return parse_number(digits_of(text).toStdString()) ? QValidator::Acceptable
                                                     : QValidator::Intermediate;
}

}  // namespace gaitsmith
