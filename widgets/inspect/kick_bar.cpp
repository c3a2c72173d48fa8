#include "widgets/inspect/kick_bar.h"

#include <QHBoxLayout>
#include <QPushButton>

#include "core/analysis/recovery.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspector/number_box.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr KickScale state_kicks{Unit::none, 10};
constexpr KickScale angle_kicks{Unit::radian, 180 * degree};

NumberBox* size_box(const char* name, const QString& help, KickScale scale, double size) {
  auto* box = new NumberBox(scale.unit);
  box->setObjectName(name);
  box->setAccessibleName(KickBar::tr("Size of the kick"));
  box->setToolTip(tip_text(help));
  box->set_stored_range(-scale.limit, scale.limit);
  box->set_stored(size);
  box->setFixedWidth(box->fontMetrics().horizontalAdvance("-0.00") + 18);
  return box;
}

}  // namespace

KickScale kick_scale(const Controller& controller) {
  return has_dynamic_states(controller) ? state_kicks : angle_kicks;
}

KickBar::KickBar(Player& player, QWidget* parent)
    : QWidget(parent),
      player_(player),
      button_(new QPushButton(tr("&Kick"))),
      state_size_(size_box("kick_size", tr("What the kick adds to each dynamic state"), state_kicks,
                           Kick().size)),
      angle_size_(size_box("kick_angle",
                           tr("How far the kick knocks each joint. This controller has no dynamic "
                              "states, so its servos alone bring the joints back."),
                           angle_kicks, 30 * degree)),
      size_(state_size_),
      part_(new KickPartBox("kick_part")) {
  button_->setObjectName("kick");
  button_->setToolTip(tip_text(tr("Disturb the running controller, and watch it recover")));
  // The tabs beside it need the room.
  button_->setFixedWidth(fontMetrics().horizontalAdvance(button_->text()) + 16);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 4, 1);
  row->setSpacing(4);
  for (QWidget* control :
       std::initializer_list<QWidget*>{part_, state_size_, angle_size_, button_}) {
    row->addWidget(control);
  }
  connect(button_, &QPushButton::clicked, this, &KickBar::kick);
  connect(&player, &Player::run_changed, this, &KickBar::follow_player);
  follow_player();
}

void KickBar::follow_player() {
  const ControllerPtr& controller = player_.controller();
  setEnabled(controller && !kicked_states(*controller, *player_.robot(), -1).empty());
  if (controller) {
    part_->list_parts(*controller, *player_.robot());
    size_ = has_dynamic_states(*controller) ? state_size_ : angle_size_;
  }
  for (NumberBox* box : {state_size_, angle_size_}) box->setVisible(box == size_);
}

void KickBar::kick() {
  size_->interpretText();
  const Kick kick{size_->stored(), part_->leg()};
  player_.disturb([kick, controller = player_.controller(), robot = player_.robot()](
                      std::span<float> state) { apply_kick(state, *controller, *robot, kick); });
  Q_EMIT kicked(kick.leg);
}

}  // namespace gaitsmith
