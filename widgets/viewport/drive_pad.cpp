#include "widgets/viewport/drive_pad.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "widgets/document/player.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

struct Command {
  const char* name;
  int sense;  // of the slider: left is positive for a turn, and must be on the left
  Qt::Key left_key, right_key;
  Qt::Key left_arrow = Qt::Key_unknown, right_arrow = Qt::Key_unknown;
};

constexpr std::array commands{
    Command{"forward", 1, Qt::Key_S, Qt::Key_W, Qt::Key_Down, Qt::Key_Up},
    Command{"turn", -1, Qt::Key_A, Qt::Key_D, Qt::Key_Left, Qt::Key_Right},
    Command{"sideways", -1, Qt::Key_Q, Qt::Key_E}};

constexpr int notches = 10;  // to each side

// Filled from its middle, which is zero.
class CommandSlider : public QSlider {
 public:
  CommandSlider() : QSlider(Qt::Horizontal) {
    setRange(-notches, notches);
    setPageStep(notches / 2);
    setFixedSize(84, 16);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    const double reach = width() / 2.0 - 7;
    const QPointF knob(reach * value() / notches, 0);
    const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
    painter.setPen(QPen(palette().color(QPalette::Mid), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(-reach, 0, reach, 0));
    painter.setPen(QPen(accent, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine({}, knob);
    painter.setPen(QPen(accent, 1.5));
    painter.setBrush(hasFocus() ? accent : palette().color(QPalette::Base));
    painter.drawEllipse(knob, 4.5, 4.5);
  }
};

bool takes_text(const QWidget& widget) {
  return widget.testAttribute(Qt::WA_InputMethodEnabled) &&
         !qobject_cast<const QAbstractItemView*>(&widget);
}

// Someone who has tabbed to a button means Space for it, and not for the transport.
bool wants_space(const QWidget& widget) {
  return widget.window()->testAttribute(Qt::WA_KeyboardFocusChange) &&
         (qobject_cast<const QAbstractButton*>(&widget) ||
          qobject_cast<const QComboBox*>(&widget) ||
          qobject_cast<const QAbstractItemView*>(&widget));
}

QLabel* key_label(Qt::Key key) {
  auto* label = new QLabel(QKeySequence(key).toString());
  label->setForegroundRole(QPalette::PlaceholderText);
  label->setAlignment(Qt::AlignCenter);
  return label;
}

}  // namespace

DrivePad::DrivePad(Player& player, QWidget& view)
    : FloatingCard(&view), player_(player), view_(view) {
  setObjectName("drive_pad");
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.9);
  setFont(small);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(9, 6, 8, 5);
  grid->setHorizontalSpacing(3);
  grid->setVerticalSpacing(3);
  grid->setColumnMinimumWidth(1, 18);
  for (const Command& command : commands) {
    auto* slider = new CommandSlider;
    slider->setObjectName(QString("drive_") + command.name);
    slider->setAccessibleName(readable(command.name));
    connect(slider, &QSlider::valueChanged, this, [this, command](int value) {
      player_.set_input(command.name, 1.0 * command.sense * value / notches);
    });
    const int line = static_cast<int>(rows_.size());
    rows_.push_back({{new QLabel(readable(command.name)), key_label(command.left_key), slider,
                      key_label(command.right_key)},
                     slider});
    for (const auto [column, widget] : std::views::enumerate(rows_.back().widgets)) {
      widget->setToolTip(tip_text(qt_text(command_input(command.name).help) + " " +
                                  tr("Drag the slider, or hold one of the keys beside it.")));
      grid->addWidget(widget, line, static_cast<int>(column));
    }
  }
  QAction* stop = add_view_action(*this, "stop", tr("Stand still, or walk on"), Qt::Key_X);
  stop->setAutoRepeat(false);
  connect(stop, &QAction::triggered, this, &DrivePad::stop_or_go);
  stop_ = new QToolButton;
  stop_->setObjectName("stop_button");
  stop_->setToolTip(stop->toolTip());
  connect(stop_, &QToolButton::clicked, stop, &QAction::trigger);
  stop_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  grid->addWidget(stop_, commands.size(), 0, 1, -1);

  connect(&player, &Player::controls_changed, this, &DrivePad::show_commands);
  connect(&player, &Player::run_changed, this, &DrivePad::show_commands);
  qApp->installEventFilter(this);
  show_commands();
}

void DrivePad::show_commands() {
  bool any = false;
  for (const auto& [command, row] : std::views::zip(commands, rows_)) {
    const bool there =
        player_.controller() && index_of(player_.controller()->shape().inputs, command.name) >= 0;
    any = any || there;
    for (QWidget* widget : row.widgets) widget->setVisible(there);
    const QSignalBlocker quiet(row.slider);
    row.slider->setValue(
        static_cast<int>(std::lround(command.sense * player_.input(command.name) * notches)));
  }
  stop_->setText(is_stopped() ? tr("Walk (X)") : tr("Stand still (X)"));
  setVisible(any);
}

bool DrivePad::is_stopped() const {
  return std::ranges::all_of(commands,
                             [&](const Command& c) { return player_.input(c.name) == 0; });
}

void DrivePad::stop_or_go() {
  const bool go = is_stopped();
  held_.clear();
  for (const Command& command : commands) {
    player_.set_input(command.name, go ? command_input(command.name).usual : 0);
  }
}

bool DrivePad::is_held(int command) const {
  return std::ranges::contains(held_ | std::views::values, command, &Push::command);
}

void DrivePad::steer(int command) {
  int sum = 0;
  for (const Push& push : held_ | std::views::values) {
    if (push.command == command) sum += push.direction;
  }
  player_.set_input(commands[command].name,
                    is_held(command) ? std::clamp(sum, -1, 1) : rows_[command].resting);
}

bool DrivePad::press(const QWidget& receiver, const QKeyEvent& event) {
  if (event.modifiers() & ~Qt::KeypadModifier || takes_text(receiver)) return false;
  const int key = event.key();
  const bool arrows = &receiver == &view_ && key != Qt::Key_unknown;
  for (int index = 0; index < std::ssize(commands); ++index) {
    const Command& command = commands[index];
    const bool left = key == command.left_key || (arrows && key == command.left_arrow);
    const bool right = key == command.right_key || (arrows && key == command.right_arrow);
    if ((!left && !right) || !rows_[index].slider->isVisible()) continue;
    if (!is_held(index)) rows_[index].resting = player_.input(command.name);
    held_[key] = {index, right ? command.sense : -command.sense};
    steer(index);
    return true;
  }
  return false;
}

bool DrivePad::release(int key) {
  const auto push = held_.extract(key);
  if (push) steer(push.mapped().command);
  return !push.empty();
}

bool DrivePad::eventFilter(QObject* receiver, QEvent* event) {
  const QEvent::Type type = event->type();
  // A key that is let go in another window, or in a menu, is never heard of.
  if (type == QEvent::FocusOut && receiver->isWidgetType()) {
    const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
    const bool away = reason == Qt::ActiveWindowFocusReason || reason == Qt::PopupFocusReason;
    while (away && !held_.empty()) release(held_.begin()->first);
  }
  if (type != QEvent::KeyPress && type != QEvent::KeyRelease && type != QEvent::ShortcutOverride) {
    return false;
  }
  const auto* widget = qobject_cast<QWidget*>(receiver);
  if (!widget || widget->window() != window()) return false;
  const auto& key = *static_cast<QKeyEvent*>(event);
  if (type == QEvent::KeyRelease) return !key.isAutoRepeat() && release(key.key());
  if (type == QEvent::KeyPress) {
    // What a text field ignores goes on to its parents, and must not steer from there.
    const QWidget* focus = window()->focusWidget();
    return press(focus && focus->hasFocus() && widget->isAncestorOf(focus) ? *focus : *widget, key);
  }
  if (key.key() != Qt::Key_Space || !wants_space(*widget)) return false;
  event->accept();
  return true;
}

}  // namespace gaitsmith
