#include "widgets/inspect/inspect_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <algorithm>

#include "core/analysis/cycle_error.h"
#include "core/base/error.h"
#include "core/controllers/capabilities.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/plots/plot_row.h"

namespace gaitsmith {

InspectPage::InspectPage(Document& document, Player& player, bool shared_x)
    : document_(document),
      player_(player),
      side_(new QWidget),
      controls_(new QVBoxLayout(side_)),
      plots_(new PlotRow(shared_x)) {
  side_->setFixedWidth(fontMetrics().averageCharWidth() * 27);
  controls_->setContentsMargins({});
  controls_->setSpacing(3);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 4, 4, 4);
  row->addWidget(side_);
  row->addWidget(plots_, 1);

  connect(&document, &Document::changed, this, &InspectPage::notice_change);
  connect(&player, &Player::run_changed, this, &InspectPage::notice_change);
  connect(&player, &Player::controls_changed, this, &InspectPage::notice_change);
  connect(&player, &Player::moved, this, [this] {
    request_redraw();
    if (isVisible() && follows_player()) move_cursor();
  });
  connect(&player, &Player::disturbed, this, [this](double time) { kicked_at_ = time; });
  connect(&player, &Player::run_changed, this, [this] {
    const bool afresh = player_.earliest() == player_.latest();
    if (afresh) kicked_at_.reset();
  });
  connect(&job_, &Job::failed, this, &InspectPage::show_reason);
}

void InspectPage::show_reason(const QString& reason) { plots_->set_hint(reason); }

void InspectPage::request_analysis() {
  stale_ = true;
  request_redraw();
}

void InspectPage::request_redraw() {
  if (isVisible()) throttle_.request();
}

void InspectPage::add_control(const QString& label, QWidget* control) {
  if (label.isEmpty()) return controls_->addWidget(control);
  auto* caption = new QLabel(label);
  caption->setBuddy(control);
  caption->setToolTip(control->toolTip());
  caption->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Second")) + 1);
  control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* line = new QHBoxLayout;
  controls_->addLayout(line);
  line->addWidget(caption);
  line->addWidget(control, 1);
}

QLabel* InspectPage::add_remark() {
  auto* remark = new QLabel;
  remark->setObjectName("remark");
  remark->setTextFormat(Qt::PlainText);
  remark->setTextInteractionFlags(Qt::TextSelectableByMouse);
  remark->setWordWrap(true);
  remark->setAlignment(Qt::AlignTop);
  remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  controls_->addSpacing(3);
  controls_->addWidget(remark, 1);
  return remark;
}

double InspectPage::cycle_time() const {
  return controller_->period() > 0 ? controller_->period() : 1;
}

Stepper InspectPage::held_stepper() const {
  Stepper stepper(controller_);
  std::ranges::copy(inputs_, stepper.inputs().begin());
  return stepper;
}

std::optional<TargetCycle> InspectPage::target() const {
  const auto* source = target_ ? target_->as<CycleSource>() : nullptr;
  if (source == nullptr) return {};
  return TargetCycle(source->cycle(), controller_->shape().outputs);
}

std::optional<double> InspectPage::recent_kick() const {
  constexpr double cycles = 15;
  constexpr double least = 5;  // seconds of the user's time, for a fast rhythm
  const double memory = std::max(cycles * cycle_time(), least * player_.rate());
  const Interval recent{player_.cursor() - memory, player_.cursor()};
  return kicked_at_ && recent.contains(*kicked_at_) ? kicked_at_ : std::nullopt;
}

std::optional<double> InspectPage::cycle_start(const Reference& reference, double time) {
  const double period = reference.period();
  if (!follows_player() || player_.latest() - player_.earliest() < period) return {};
  const double end = std::min(std::max(time, player_.earliest() + period), player_.latest());
  const std::vector<FramePtr> frames = player_.frames(end - period, end);
  if (frames.empty()) return {};
  std::vector<float> outputs;
  for (const FramePtr& frame : frames) outputs.append_range(frame->outputs);
  const auto [error, shift] = reference.align(outputs, controller_->shape().step);
  // Far from its cycle a run has no phase, and the best shift would jump about.
  constexpr double far = 0.1;
  if (cycle_start_ && error > far && recent_kick()) return cycle_start_;
  return cycle_start_ = frames.front()->time - shift * period;
}

void InspectPage::showEvent(QShowEvent* /*event*/) { notice_change(); }

void InspectPage::hideEvent(QHideEvent* /*event*/) {
  stale_ = busy();
  job_.cancel();
}

ControllerPtr InspectPage::present_target() const {
  const Item* item = document_.selected();
  if (item == nullptr || item->controller != player_.controller()) return nullptr;
  const Item* target = document_.project().target_of(*item);
  return target == nullptr ? nullptr : target->controller;
}

std::vector<float> InspectPage::held_inputs() const {
  std::vector<float> values;
  if (!player_.controller()) return values;
  for (const Input& input : player_.controller()->shape().inputs) {
    const bool held = input.role == Input::Role::command;
    values.push_back(held ? static_cast<float>(player_.input(input.name)) : input.usual);
  }
  return values;
}

void InspectPage::notice_change() {
  if (!isVisible()) return;
  stale_ = stale_ || !follows_player() || target_ != present_target() || inputs_ != held_inputs();
  request_redraw();
}

void InspectPage::catch_up() {
  if (!isVisible()) return;
  if (std::exchange(stale_, false)) {
    job_.cancel();
    robot_ = player_.robot();
    controller_ = player_.controller();
    target_ = present_target();
    inputs_ = held_inputs();
    side_->setVisible(controller_ != nullptr);
    if (!controller_) return show_reason(tr("Add a gait or a controller to inspect it."));
    try {
      analyse();
    } catch (const Error& error) {
      show_reason(error.what());
    }
  }
  if (!follows_player()) return;
  redraw();
  move_cursor();
}

bool InspectPage::follows_player() const {
  return controller_ && controller_ == player_.controller() && robot_ == player_.robot();
}

}  // namespace gaitsmith
