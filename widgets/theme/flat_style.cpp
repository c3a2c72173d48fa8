#include "widgets/theme/flat_style.h"

#include <QPainter>
#include <QStyleOption>
#include <QTabBar>
#include <array>

#include "widgets/theme/parts.h"

namespace gaitsmith {
namespace {

QColor colour(const QStyleOption& option, QPalette::ColorRole role) {
  return option.palette.color(role);
}

bool is(const QStyleOption& option, QStyle::State state) { return option.state.testFlags(state); }

bool has_keyboard(const QStyleOption& option) {
  return is(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool is_primary(const QStyleOption& option, const QWidget* widget) {
  const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
  return button && is(option, QStyle::State_Enabled) &&
         (button->features.testFlag(QStyleOptionButton::DefaultButton) ||
          (widget && widget->property("primary").toBool()));
}

void draw_box(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& border,
              double radius = 4) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(fill);
  painter.setPen(border);
  painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
  painter.restore();
}

void draw_stroke(QPainter& painter, const std::array<QPointF, 3>& points, const QPointF& centre,
                 const QColor& ink) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(centre);
  painter.setPen(QPen(ink, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(points.data(), 3);
  painter.restore();
}

void draw_chevron(QPainter& painter, const QRectF& rect, double down, const QColor& ink) {
  draw_stroke(painter, {{{-3, -1.5 * down}, {0, 1.5 * down}, {3, -1.5 * down}}}, rect.center(),
              ink);
}

void draw_button(QPainter& painter, const QStyleOption& option, bool primary) {
  const QColor accent = colour(option, QPalette::Highlight);
  const bool on = is(option, QStyle::State_On);
  QColor fill = primary ? accent : mixed(colour(option, QPalette::Button), accent, on ? 0.2 : 0);
  const bool hovered = is(option, QStyle::State_MouseOver | QStyle::State_Enabled);
  const double shade = is(option, QStyle::State_Sunken) ? 0.14 : hovered ? 0.06 : 0;
  fill = mixed(fill, colour(option, QPalette::Text), shade);
  QColor border = primary ? fill : on ? mixed(fill, accent, 0.5) : colour(option, QPalette::Mid);
  if (has_keyboard(option)) border = primary ? colour(option, QPalette::Text) : accent;
  draw_box(painter, option.rect, fill, border);
}

QColor field_border(const QStyleOption& option) {
  return colour(option, is(option, QStyle::State_HasFocus) ? QPalette::Highlight : QPalette::Mid);
}

void draw_check(QPainter& painter, const QStyleOption& option) {
  const bool on = !is(option, QStyle::State_Off);
  const QColor accent =
      colour(option, is(option, QStyle::State_Enabled) ? QPalette::Highlight : QPalette::Dark);
  const QColor border = has_keyboard(option) ? colour(option, QPalette::Text)
                        : on                 ? accent
                                             : colour(option, QPalette::Dark);
  draw_box(painter, option.rect, on ? accent : colour(option, QPalette::Base), border, 3);
  if (!on) return;
  using Points = std::array<QPointF, 3>;
  draw_stroke(painter,
              is(option, QStyle::State_NoChange) ? Points{{{-3, 0}, {0, 0}, {3, 0}}}
                                                 : Points{{{-3.2, 0}, {-1, 2.4}, {3.2, -2.4}}},
              QRectF(option.rect).center(), colour(option, QPalette::HighlightedText));
}

void draw_slider(QPainter& painter, const QStyleOption& option, const QRectF& handle) {
  const QColor accent =
      colour(option, is(option, QStyle::State_Enabled) ? QPalette::Highlight : QPalette::Dark);
  const QPointF centre = handle.center();
  QRectF track(option.rect.left() + 2, centre.y() - 2, option.rect.width() - 4, 4);
  draw_box(painter, track, colour(option, QPalette::Mid), colour(option, QPalette::Mid), 2);
  track.setRight(centre.x());
  draw_box(painter, track, accent, accent, 2);
  const bool active = has_keyboard(option) || is(option, QStyle::State_Sunken);
  draw_box(painter, {centre - QPointF(6.5, 6.5), QSizeF(13, 13)},
           active ? accent : colour(option, QPalette::HighlightedText),
           active || is(option, QStyle::State_MouseOver) ? accent : colour(option, QPalette::Dark),
           6);
}

}  // namespace

void FlatStyle::polish(QWidget* widget) {
  QProxyStyle::polish(widget);
  if (auto* tabs = qobject_cast<QTabBar*>(widget)) tabs->setAttribute(Qt::WA_Hover);
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                              QPainter* painter, const QWidget* widget) const {
  const QRect& rect = option->rect;
  switch (element) {
    case PE_PanelButtonCommand:
      return draw_button(*painter, *option, is_primary(*option, widget));
    case PE_PanelButtonTool:
      if (!is(*option, State_AutoRaise) ||
          option->state & (State_On | State_Sunken | State_Raised)) {
        draw_button(*painter, *option, false);
      }
      return;
    case PE_FrameLineEdit:
      return draw_box(*painter, rect, Qt::transparent, field_border(*option));
    case PE_Frame:
    case PE_FrameGroupBox:
      return draw_box(*painter, rect, Qt::transparent, colour(*option, QPalette::Mid), 0);
    case PE_FrameTabWidget:
      return painter->fillRect(QRect(rect.topLeft() + QPoint(0, 1), QSize(rect.width(), 1)),
                               colour(*option, QPalette::Mid));
    case PE_FrameTabBarBase:
      return;
    case PE_IndicatorCheckBox:
      return draw_check(*painter, *option);
    default:
      QProxyStyle::drawPrimitive(element, option, painter, widget);
  }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
  const QRect& rect = option->rect;
  if (element == CE_PushButtonLabel && is_primary(*option, widget)) {
    QStyleOptionButton label = *static_cast<const QStyleOptionButton*>(option);
    label.palette.setColor(QPalette::ButtonText, colour(*option, QPalette::HighlightedText));
    QProxyStyle::drawControl(element, &label, painter, widget);
  } else if (element == CE_Splitter) {
    painter->fillRect(rect, colour(*option, QPalette::Mid));
  } else if (element == CE_HeaderSection) {
    painter->fillRect(rect, colour(*option, QPalette::Window));
  } else if (element == CE_ProgressBarGroove) {
    draw_box(*painter, rect, colour(*option, QPalette::Base), colour(*option, QPalette::Mid));
  } else if (element == CE_TabBarTabShape) {
    if (!(option->state & (State_Selected | State_MouseOver))) return;
    painter->fillRect(
        rect.adjusted(4, rect.height() - 2, -4, 0),
        colour(*option, is(*option, State_Selected) ? QPalette::Highlight : QPalette::Mid));
  } else if (element == CE_MenuBarItem && !is(*option, State_Selected | State_Sunken)) {
    drawItemText(painter, rect, Qt::AlignCenter | Qt::TextHideMnemonic, option->palette, true,
                 static_cast<const QStyleOptionMenuItem*>(option)->text, QPalette::WindowText);
  } else if (element != CE_MenuBarEmptyArea) {
    QProxyStyle::drawControl(element, option, painter, widget);
  }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
  const auto part = [&](SubControl sub) { return subControlRect(control, option, sub, widget); };
  const QColor hint = colour(*option, QPalette::PlaceholderText);
  if (control == CC_Slider && is(*option, State_Horizontal)) {
    draw_slider(*painter, *option, part(SC_SliderHandle));
  } else if (control == CC_ScrollBar) {
    painter->fillRect(option->rect, colour(*option, QPalette::Window));
    const bool active = option->state & (State_MouseOver | State_Sunken);
    const QColor thumb = colour(*option, active ? QPalette::Dark : QPalette::Mid);
    draw_box(*painter, part(SC_ScrollBarSlider).adjusted(2, 2, -2, -2), thumb, thumb, 3);
  } else if (control == CC_ToolButton) {
    QStyleOptionToolButton plain = *static_cast<const QStyleOptionToolButton*>(option);
    plain.features &= ~QStyleOptionToolButton::HasMenu;  // Fusion's mark for it is a stray speck
    QProxyStyle::drawComplexControl(control, &plain, painter, widget);
  } else if (control == CC_ComboBox) {
    QStyleOption closed = *option;
    closed.state &= ~State_On;
    draw_button(*painter, closed, false);
    draw_chevron(*painter, part(SC_ComboBoxArrow), 1, hint);
  } else if (control == CC_SpinBox) {
    draw_box(*painter, option->rect, colour(*option, QPalette::Base), field_border(*option));
    if (option->subControls & SC_SpinBoxUp) {
      draw_chevron(*painter, part(SC_SpinBoxUp), -1, hint);
      draw_chevron(*painter, part(SC_SpinBoxDown), 1, hint);
    }
  } else {
    QProxyStyle::drawComplexControl(control, option, painter, widget);
  }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option,
                           const QWidget* widget) const {
  switch (metric) {
    case PM_SplitterWidth:
      return 1;  // Qt widens the part that can be gripped
    case PM_TabBarTabHSpace:
      return 14;
    case PM_ScrollBarExtent:
      return 10;
    default:
      return QProxyStyle::pixelMetric(metric, option, widget);
  }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
  switch (hint) {
    case SH_Slider_AbsoluteSetButtons:
      return Qt::LeftButton;
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
    case SH_ComboBox_Popup:
      return 0;
    default:
      return QProxyStyle::styleHint(hint, option, widget, result);
  }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option,
                                  const QSize& contents, const QWidget* widget) const {
  const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
  if (type == CT_PushButton) return size + QSize(8, 4);
  const bool field = type == CT_ComboBox || type == CT_LineEdit || type == CT_SpinBox;
  return field ? size.expandedTo({0, option->fontMetrics.height() + 10}) : size;
}

}  // namespace gaitsmith
