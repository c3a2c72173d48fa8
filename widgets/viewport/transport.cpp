#include "widgets/viewport/transport.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "widgets/document/player.h"
#include "widgets/viewport/controls.h"
#include "widgets/viewport/world_bar.h"

namespace gaitsmith {
namespace {

constexpr int ticks_per_second = 1000;  // of the slider, from the start of the history
constexpr int refresh_milliseconds = 100;

}  // namespace

Transport::Transport(Player& player, QWidget* parent)
    : QWidget(parent),
      player_(player),
      scrubber_(new QSlider(Qt::Horizontal)),
      time_(new QLabel),
      rate_(new QComboBox) {
  setObjectName("transport");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 3, 8, 3);
  row->setSpacing(2);
  const auto add_button = [&](const char* name, const QString& text, Qt::Key key, bool repeats,
                              auto act) {
    QAction* action = add_view_action(*this, name, text, key);
    action->setIcon(themed_icon(name));
    action->setAutoRepeat(repeats);
    connect(action, &QAction::triggered, this, act);
    QToolButton* button = button_for(action);
    button->setAutoRepeat(repeats);
    row->addWidget(button);
    return action;
  };
  add_button("restart", tr("Restart from standing"), Qt::Key_R, false,
             [&player] { player.restart(); });
  add_button("step_back", tr("Step back"), Qt::Key_Comma, true, [&player] { player.step(-1); });
  play_ = add_button("play", tr("Play or pause"), Qt::Key_Space, false,
                     [&player] { player.set_playing(!player.playing()); });
  add_button("step_forward", tr("Step forward"), Qt::Key_Period, true,
             [&player] { player.step(1); });

  scrubber_->setObjectName("scrubber");
  scrubber_->setAccessibleName(tr("Time"));
  scrubber_->setToolTip(tr("Go back through the last minute"));
  scrubber_->setSingleStep(ticks_per_second / 50);
  scrubber_->setPageStep(ticks_per_second);
  connect(scrubber_, &QSlider::sliderPressed, this, [this] { player_.set_playing(false); });
  connect(scrubber_, &QSlider::valueChanged, this,
          [this](int ticks) { player_.seek(player_.earliest() + 1.0 * ticks / ticks_per_second); });

  time_->setObjectName("time");
  time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  // A fixed size, so that new digits do not lay the window out again.
  time_->setFixedSize(fontMetrics().size(0, "0000.00 s"));

  rate_->setObjectName("rate");
  rate_->setAccessibleName(tr("Speed"));
  rate_->setToolTip(tr("Playing speed ([ slower, ] faster)"));
  for (const double rate : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
    rate_->addItem(QString::number(rate) + "×", rate);
  }
  const auto choose_rate = [this](int index) {
    player_.set_rate(rate_->itemData(std::clamp(index, 0, rate_->count() - 1)).toDouble());
  };
  connect(rate_, &QComboBox::activated, this, choose_rate);
  connect(add_view_action(*this, "slower", tr("Slower"), Qt::Key_BracketLeft), &QAction::triggered,
          this, [=, this] { choose_rate(rate_->currentIndex() - 1); });
  connect(add_view_action(*this, "faster", tr("Faster"), Qt::Key_BracketRight), &QAction::triggered,
          this, [=, this] { choose_rate(rate_->currentIndex() + 1); });

  row->addSpacing(6);
  row->addWidget(scrubber_, 1);
  row->addWidget(time_);
  row->addSpacing(8);
  row->addWidget(rate_);
  row->addSpacing(6);
  auto* world = new WorldBar(player);
  row->addWidget(world);
  addActions(world->actions());

  refresh_.setSingleShot(true);
  refresh_.setInterval(refresh_milliseconds);
  connect(&refresh_, &QTimer::timeout, this, &Transport::show_time);
  connect(&player, &Player::moved, this, [this] {
    if (!player_.playing()) return show_time();
    if (!refresh_.isActive()) refresh_.start();
  });
  connect(&player, &Player::controls_changed, this, &Transport::show_controls);
  show_controls();
}

void Transport::show_controls() {
  play_->setIcon(themed_icon(player_.playing() ? "pause" : "play"));
  rate_->setCurrentIndex(rate_->findData(player_.rate()));
  show_time();
}

void Transport::show_time() {
  time_->setText(QString::number(player_.cursor(), 'f', player_.cursor() < 9999 ? 2 : 0) + " s");
  if (scrubber_->isSliderDown()) return;
  const auto ticks = [this](double time) {
    return static_cast<int>(std::lround((time - player_.earliest()) * ticks_per_second));
  };
  const QSignalBlocker quiet(scrubber_);
  scrubber_->setMaximum(ticks(player_.latest()));
  // A live cursor trails the newest frame by less than a step, which must not shake the handle.
  const bool live = player_.playing() && player_.latest() - player_.cursor() < 0.25;
  scrubber_->setValue(ticks(live ? player_.latest() : player_.cursor()));
}

}  // namespace gaitsmith
