#include "widgets/viewport/world_bar.h"

#include <QAction>
#include <QButtonGroup>
#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>
#include <utility>

#include "core/simulation/terrain.h"
#include "widgets/document/player.h"
#include "widgets/inspector/number_box.h"
#include "widgets/theme/text.h"
#include "widgets/viewport/controls.h"

namespace gaitsmith {

using Kind = Terrain::Kind;

QString ground_text(const World& world) {
  const Terrain& terrain = world.terrain;
  const QString height = qt_text(shown_text(terrain.height, Unit::metre));
  switch (world.physics ? terrain.kind : Kind::flat) {
    case Kind::flat:
      return WorldBar::tr("flat ground");
    case Kind::slope:
      return WorldBar::tr("a slope of %1").arg(qt_text(shown_text(terrain.slope, Unit::radian)));
    case Kind::bumps:
      return WorldBar::tr("%1 bumps").arg(height);
    case Kind::steps:
      return WorldBar::tr("%1 steps").arg(height);
  }
  std::unreachable();
}

WorldBar::WorldBar(Player& player, QWidget* parent)
    : QWidget(parent),
      player_(player),
      toggle_(add_view_action(*this, "toggle_physics", tr("Physics"), Qt::Key_P)),
      terrain_(new QComboBox),
      height_(new NumberBox(Unit::metre)),
      slope_(new NumberBox(Unit::radian)),
      kinematic_(make_mode("kinematic", tr("Kinematic"),
                           tr("The joints are exactly where they are told to be, and the body "
                              "follows its feet over flat ground."),
                           false)),
      physics_(make_mode("physics", tr("Physics"),
                         tr("Masses, friction, servos with limits, sensors and terrain (P)"),
                         true)) {
  toggle_->setCheckable(true);
  toggle_->setAutoRepeat(false);
  connect(toggle_, &QAction::triggered, &player, &Player::set_physics);

  terrain_->setObjectName("terrain");
  terrain_->setAccessibleName(tr("Terrain"));
  terrain_->setToolTip(tr("The ground that the robot walks on"));
  terrain_->addItems({tr("Flat"), tr("Slope"), tr("Bumps"), tr("Steps")});  // as Kind has them
  connect(terrain_, &QComboBox::activated, this, [this](int index) {
    change([index](World& world) { world.terrain.kind = static_cast<Kind>(index); });
  });

  const Parameters declared = terrain_parameters();
  const auto bind = [&](NumberBox* box, const char* name, double Terrain::* value) {
    const Parameter& parameter = declared.at(name);
    box->setObjectName(QString("terrain_") + name);
    box->setAccessibleName(qt_text(parameter.label));
    box->setToolTip(tip_text(qt_text(parameter.help)));
    box->set_stored_range(parameter.minimum, parameter.maximum);
    box->setDecimals(1);
    box->setFixedHeight(terrain_->sizeHint().height());  // or the bar would grow when it appears
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [=, this] { change([=](World& world) { world.terrain.*value = box->stored(); }); });
  };
  bind(height_, "height", &Terrain::height);
  bind(slope_, "slope", &Terrain::slope);

  auto* modes = new QButtonGroup(this);
  modes->addButton(kinematic_);
  modes->addButton(physics_);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  for (QWidget* part : std::initializer_list<QWidget*>{terrain_, height_, slope_}) {
    row->addWidget(part);
  }
  row->addSpacing(8);
  row->addWidget(kinematic_);
  row->addWidget(physics_);

  connect(&player, &Player::world_changed, this, &WorldBar::show_world);
  show_world();
}

QToolButton* WorldBar::make_mode(const char* name, const QString& text, const QString& help,
                                 bool physics) {
  auto* button = new QToolButton;
  button->setObjectName(QString(name) + "_button");
  button->setText(text);
  button->setToolTip(tip_text(help));
  button->setCheckable(true);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  connect(button, &QToolButton::clicked, this, [this, physics] { player_.set_physics(physics); });
  return button;
}

void WorldBar::change(const std::function<void(World&)>& edit) {
  World world = player_.world();
  edit(world);
  player_.set_world(world);
}

void WorldBar::show_world() {
  const bool physics = player_.world().physics;
  const Terrain& terrain = player_.world().terrain;
  toggle_->setChecked(physics);
  (physics ? physics_ : kinematic_)->setChecked(true);
  terrain_->setCurrentIndex(std::to_underlying(terrain.kind));
  height_->set_stored(terrain.height);
  slope_->set_stored(terrain.slope);
  terrain_->setVisible(physics);
  height_->setVisible(physics && (terrain.kind == Kind::bumps || terrain.kind == Kind::steps));
  slope_->setVisible(physics && terrain.kind == Kind::slope);
}

}  // namespace gaitsmith
