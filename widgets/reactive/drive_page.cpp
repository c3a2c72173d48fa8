#include "widgets/reactive/drive_page.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QGridLayout>
#include <QPushButton>
#include <QRadioButton>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/controllers/reactive.h"
#include "core/controllers/reactive_actions.h"
#include "core/runtime/reactive.h"
#include "core/simulation/physics_body.h"
#include "widgets/document/player.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/reactive/stride_pad.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using At = runtime::Reactive::At;
using In = runtime::Reactive::In;

// The inputs that take precedence over I1 to I5.
constexpr std::array steering{In::forward, In::sideways, In::turn, In::action};

// The buttons, three to a row, lie in the directions in which they move the robot.
constexpr std::array<std::string_view, reactive_actions.size()> compass{
    "forward_left",  "forward",  "forward_right",  "sideways_left", "march",  "sideways_right",
    "backward_left", "backward", "backward_right", "turn_left",     "reflex", "turn_right"};

}  // namespace

DrivePage::DrivePage(Player& player)
    : player_(player),
      by_sensors_(new QRadioButton(tr("By its sensors"))),
      by_hand_(new QRadioButton(tr("By hand"))),
      turn_over_(new QPushButton),
      actions_(new QButtonGroup(this)),
      pad_(new StridePad),
      sliders_(new ParameterForm) {
  by_sensors_->setObjectName("by_sensors");
  by_sensors_->setToolTip(tip_text(tr("It walks ahead, avoids obstacles and seeks lamps.")));
  by_hand_->setObjectName("by_hand");
  by_hand_->setToolTip(tip_text(tr("It ignores obstacles and lamps.")));
  turn_over_->setObjectName("turn_over");
  turn_over_->setToolTip(
      tip_text(tr("On its back, in physics, the robot keeps still: the reflex.")));
  auto* modes = new QHBoxLayout;
  modes->addWidget(by_sensors_);
  modes->addWidget(by_hand_);
  modes->addStretch();
  modes->addWidget(turn_over_);
  auto* left = new QVBoxLayout;
  left->addLayout(modes);
  left->addLayout(make_actions());
  left->addStretch();
  auto* right = new QVBoxLayout;
  right->addWidget(sliders_);
  right->addStretch();
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(6, 6, 6, 4);
  row->setSpacing(12);
  row->addLayout(left, 4);
  row->addWidget(pad_, 3);
  row->addLayout(right, 3);
  modes->setSpacing(6);

  connect(by_sensors_, &QRadioButton::clicked, this,
          [this] { drive(reactive_actions.front().commands, false); });
  connect(by_hand_, &QRadioButton::clicked, this, [this] { drive(commands()); });
  connect(turn_over_, &QPushButton::clicked, this, &DrivePage::turn_over);
  connect(actions_, &QButtonGroup::idClicked, this,
          [this](int action) { drive(reactive_actions[action].commands); });
  connect(pad_, &StridePad::moved, this, [this](QPointF point) {
    const Commands now = commands();
    drive({0, now[1], now[2], static_cast<float>(point.x()), static_cast<float>(point.y())});
  });
  connect(sliders_, &ParameterForm::edited, this, [this](const QString& name) {
    Commands next = commands();
    for (const auto& [command, slider] : std::views::zip(next, sliders_->parameters())) {
      if (qt_text(slider.name) == name) command = static_cast<float>(slider.value);
    }
    drive(next);
  });
  for (const auto change : {&Player::moved, &Player::controls_changed, &Player::run_changed}) {
    connect(&player, change, this, [this] {
      if (isVisible()) throttle_.request();
    });
  }
}

QLayout* DrivePage::make_actions() {
  auto* grid = new QGridLayout;
  grid->setSpacing(4);
  for (int place = 0; const std::string_view name : compass) {
    const auto* const action = std::ranges::find(reactive_actions, name, &ReactiveAction::name);
    auto* button = new QPushButton(qt_text(action->label));
    button->setObjectName("action_" + qt_text(name));
    button->setCheckable(true);
    QStringList values;
    for (const float value : action->commands) values << QString::number(value);
    button->setToolTip(tr("I1 to I5: %1").arg(values.join(", ")));
    actions_->addButton(button, static_cast<int>(action - reactive_actions.begin()));
    grid->addWidget(button, place / 3, place % 3);
    ++place;
  }
  return grid;
}

bool DrivePage::is_reactive() const {
  return player_.controller() && player_.controller()->as<ReactiveController>() != nullptr;
}

bool DrivePage::is_steered() const {
  return std::ranges::any_of(steering, [this](int index) {
    const Input& input = player_.controller()->shape().inputs[index];
    return player_.input(input.name) != input.usual;
  });
}

// I1 is the user's own, since the reflex of a robot on its back ends by itself.
DrivePage::Commands DrivePage::commands() const {
  const std::vector<Input>& inputs = player_.controller()->shape().inputs;
  const bool as_given = player_.input("by_hand") > 0 && !is_steered();
  const FramePtr frame = player_.frame();
  Commands now{};
  for (int i = 0; i < std::ssize(now); ++i) {
    now[i] = as_given || i == 0 ? static_cast<float>(player_.input(inputs[In::I1 + i].name))
                                : frame->state[At::I1 + i];
  }
  return now;
}

void DrivePage::drive(const Commands& commands, bool by_hand) {
  const std::vector<Input>& inputs = player_.controller()->shape().inputs;
  for (int i = 0; i < std::ssize(commands); ++i)
    player_.set_input(inputs[In::I1 + i].name, commands[i]);
  for (const int index : steering) player_.set_input(inputs[index].name, inputs[index].usual);
  player_.set_input("by_hand", by_hand ? 1 : 0);
  player_.set_playing(true);
}

void DrivePage::turn_over() {
  if (player_.frame()->state[At::turned_over] > 0) {
    player_.restart();
  } else {
    player_.set_physics(true);
    player_.with_body([](Body& body) {
      if (auto* const physical = dynamic_cast<PhysicsBody*>(&body)) physical->turn_over();
    });
  }
  player_.set_playing(true);
}

void DrivePage::show_commands() {
  if (!is_reactive()) return;
  const FramePtr frame = player_.frame();
  const Commands now = commands();
  (player_.input("by_hand") > 0 || is_steered() ? by_hand_ : by_sensors_)->setChecked(true);
  actions_->button(present_action(frame->state))->setChecked(true);
  turn_over_->setText(frame->state[At::turned_over] > 0 ? tr("Stand it up") : tr("Turn it over"));
  pad_->set_point({now[3], now[4]});

  const std::array labels{tr("I1 reflex"), tr("I2 straight"), tr("I3 leftward"), tr("I4 left legs"),
                          tr("I5 right legs")};
  Parameters sliders;
  for (int i = 0; i < std::ssize(now); ++i) {
    const Input& input = player_.controller()->shape().inputs[In::I1 + i];
    sliders.add({.name = input.name,
                 .label = labels[i].toStdString(),
                 .help = input.help,
                 .minimum = input.minimum,
                 .maximum = input.maximum,
                 .value = std::round(1000.0 * now[i]) / 1000,
                 .whole = i == 0 || i == 2});
  }
  if (sliders != sliders_->parameters()) sliders_->set_parameters(sliders);
}

}  // namespace gaitsmith
