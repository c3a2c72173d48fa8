#include "widgets/theme/parts.h"

#include <QFormLayout>
#include <QPainter>
#include <QScrollArea>
#include <cmath>

#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto mix = [share](float one, float other) {
    return std::lerp(one, other, static_cast<float>(share));
  };
  return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                          mix(from.blueF(), to.blueF()));
}

QLabel* text_label(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setText(text);
  return label;
}

QLabel* hint_label(const QString& text) {
  QLabel* label = text_label(text);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QLabel* heading_label(const QString& text) {
  QLabel* label = hint_label(text);
  label->setWordWrap(false);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * 0.85);
  font.setBold(true);
  font.setCapitalization(QFont::AllUppercase);
  font.setLetterSpacing(QFont::PercentageSpacing, 106);
  label->setFont(font);
  return label;
}

QLabel* title_label() {
  QLabel* label = text_label();
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * 1.25);
  font.setBold(true);
  label->setFont(font);
  label->setMinimumWidth(1);  // a long name must not widen the panel
  return label;
}

QScrollArea* scrolling(QWidget* content) {
  auto* area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidgetResizable(true);
  area->setWidget(content);
  return area;
}

QColor colour_of(Notice::Tone tone, const QPalette& palette) {
  switch (tone) {
    case Notice::Tone::plain:
      return palette.color(QPalette::Highlight);
    case Notice::Tone::good:
      return good_colour();
    case Notice::Tone::caution:
      return {0xd0, 0x8a, 0x00};
    case Notice::Tone::problem:
      return problem_colour();
  }
  std::unreachable();
}

Notice::Notice(QWidget* parent) : QLabel(parent) {
  setTextFormat(Qt::PlainText);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  setWordWrap(true);
  setContentsMargins(12, 7, 8, 7);
  setMinimumWidth(1);
  hide();
}

void Notice::say(const QString& text, Tone tone) {
  if (std::exchange(tone_, tone) != tone) update();
  setText(text);
  setVisible(!text.isEmpty());
}

void Notice::paintEvent(QPaintEvent* event) {
  {
    QPainter painter(this);
    const QColor tint = colour_of(tone_, palette());
    painter.fillRect(rect(), mixed(palette().color(QPalette::Window), tint, 0.13));
    painter.fillRect(0, 0, 3, height(), tint);
  }
  QLabel::paintEvent(event);
}

Facts::Fact Facts::fact_of(const Measure& measure) {
  constexpr double least_share = 1e-5;  // less is rounding, and would read "4.18e-07%"
  if (std::isnan(measure.value)) return {qt_text(measure.label), "–"};
  if (measure.unit == Unit::share && measure.value > 0 && measure.value < least_share) {
    return {qt_text(measure.label), "under " + qt_text(shown_text(least_share, Unit::share))};
  }
  return {qt_text(measure.label), qt_text(shown_text(measure.value, measure.unit))};
}

Facts::Facts(QWidget* parent) : QWidget(parent), form_(new QFormLayout(this)) {
  form_->setContentsMargins({});
  form_->setVerticalSpacing(4);
}

void Facts::show_facts(const List& facts) {
  while (rows_.size() > facts.size()) {
    form_->removeRow(rows_.back().first);
    rows_.pop_back();
  }
  while (rows_.size() < facts.size()) {
    const auto [name, value] = rows_.emplace_back(hint_label(), text_label());
    name->setWordWrap(false);
    value->setWordWrap(false);
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    form_->addRow(name, value);
  }
  for (std::size_t i = 0; i < facts.size(); ++i) {
    rows_[i].first->setText(facts[i].first);
    rows_[i].second->setText(facts[i].second);
  }
}

}  // namespace gaitsmith
