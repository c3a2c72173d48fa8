#include "widgets/viewport/stage.h"

#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include "widgets/arena/arena_editor.h"
#include "widgets/document/player.h"
#include "widgets/editors/edited_gait.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/drive_pad.h"
#include "widgets/viewport/pusher.h"
#include "widgets/viewport/transport.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {
namespace {

QWidget* make_stand_in() {
  QLabel* message = hint_label(
      Stage::tr("The 3D view needs OpenGL 2.1, which this display does not offer.\nInstall your "
                "graphics driver, or Mesa's libgl1-mesa-dri. Everything else works without it."));
  message->setObjectName("no_opengl");
  message->setAlignment(Qt::AlignCenter);
  message->setFocusPolicy(Qt::StrongFocus);
  return message;
}

QToolButton* menu_button(QMenu* menu) {
  menu->menuAction()->setObjectName(menu->objectName());
  menu->setIcon(themed_icon(menu->objectName()));
  QToolButton* button = button_for(menu->menuAction());
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

}  // namespace

Stage::Stage(Document& document, Player& player, QWidget* parent)
    : QWidget(parent),
      player_(player),
      note_(new Notice),
      stand_up_(new QPushButton(tr("Stand up"))) {
  setObjectName("stage");
  std::unique_ptr<Canvas> canvas = Canvas::open();
  Viewport* viewport =
      canvas ? new Viewport(std::move(canvas), player, ArenaEditor::of(document)) : nullptr;
  QWidget* view = viewport ? viewport : make_stand_in();
  view->setMinimumSize(420, 170);
  setFocusProxy(view);

  auto* overlay = new QGridLayout(view);
  overlay->setContentsMargins(8, 8, 8, 8);
  overlay->setSizeConstraint(QLayout::SetNoConstraint);
  overlay->setRowStretch(0, 1);
  overlay->addWidget(new DrivePad(player, *view), 0, 0, Qt::AlignLeft | Qt::AlignTop);
  overlay->addLayout(make_note(), 1, 0, 1, 2, Qt::AlignHCenter);
  if (viewport) {
    overlay->addWidget(make_tools(*viewport), 0, 1, Qt::AlignRight | Qt::AlignTop);
    overlay->addWidget(make_push_hint(), 0, 0, 2, 1, Qt::AlignLeft | Qt::AlignBottom);
    QLabel* scale = hint_label();
    scale->setObjectName("grid_step");
    scale->setWordWrap(false);
    scale->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay->addWidget(scale, 0, 1, 2, 1, Qt::AlignRight | Qt::AlignBottom);
    connect(
        viewport, &Viewport::grid_step_changed, scale,
        [scale](double step) {
          scale->setText(tr("Grid %1").arg(qt_text(shown_text(step, Unit::metre))));
        },
        Qt::QueuedConnection);
    connect(findChild<QAction*>("show_grid"), &QAction::toggled, scale, &QWidget::setVisible);
    connect(&EditedGait::of(document), &EditedGait::highlighted, viewport,
            &Viewport::set_highlighted);
  }

  auto* transport = new Transport(player);
  menus_ << new QMenu(tr("Playback"), this);
  menus_.back()->addActions(transport->actions());
  menus_ << make_shoves();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(view, 1);
  column->addWidget(transport);

  connect(&player, &Player::moved, this, &Stage::show_note);
  connect(&player, &Player::run_changed, this, &Stage::show_note);
  show_note();
}

QWidget* Stage::make_tools(Viewport& viewport) {
  auto* camera = new QMenu(tr("Camera"), this);
  camera->setObjectName("camera");
  camera->menuAction()->setToolTip(tip_text(tr(
      "Drag to orbit, drag with the right button to pan, scroll to zoom, double-click to reset.")));
  const auto add_view = [&](const char* name, const QString& text, Qt::Key key, StandardView view) {
    camera->addAction(add_view_action(*this, name, text, key));
    connect(camera->actions().back(), &QAction::triggered, &viewport,
            [&viewport, view] { viewport.show_view(view); });
  };
  add_view("view_reset", tr("Reset the view"), Qt::Key_0, StandardView::three_quarter);
  add_view("view_side", tr("Side"), Qt::Key_1, StandardView::side);
  add_view("view_front", tr("Front"), Qt::Key_2, StandardView::front);
  add_view("view_top", tr("Top"), Qt::Key_3, StandardView::top);
  add_view("view_behind", tr("Behind"), Qt::Key_4, StandardView::behind);

  const auto add_switch = [&](QMenu* menu, const char* name, const QString& text,
                              const QKeySequence& keys = {}) {
    QAction* action = add_view_action(*this, name, text, keys);
    action->setCheckable(true);
    action->setChecked(true);
    menu->addAction(action);
    return action;
  };
  camera->addSeparator();
  QAction* follow = add_switch(camera, "follow", tr("Follow the robot"), Qt::Key_F);
  follow->setIcon(themed_icon("follow"));
  follow->setIconVisibleInMenu(false);
  connect(follow, &QAction::toggled, &viewport, &Viewport::set_following);

  auto* layers = new QMenu(tr("Show"), this);
  layers->setObjectName("layers");
  layers->menuAction()->setToolTip(tr("Choose what is drawn"));
  const auto add_layer = [&](const char* name, const QString& text, bool Layers::* layer) {
    connect(add_switch(layers, name, text), &QAction::toggled, &viewport,
            [&viewport, layer](bool shown) { viewport.set_layer(layer, shown); });
  };
  add_layer("show_shadow", tr("Shadow"), &Layers::shadow);
  add_layer("show_grid", tr("Grid"), &Layers::grid);
  add_layer("show_traces", tr("Foot traces"), &Layers::traces);
  add_layer("show_support", tr("Support polygon"), &Layers::support);
  add_layer("show_centre_of_mass", tr("Centre of mass"), &Layers::centre_of_mass);
  add_layer("show_forces", tr("Contact forces (physics)"), &Layers::forces);
  add_layer("show_rays", tr("Sensor rays (arena)"), &Layers::rays);
  menus_ << camera << layers;

  auto* tools = new FloatingCard;
  auto* row = new QHBoxLayout(tools);
  row->setContentsMargins(3, 3, 3, 3);
  row->setSpacing(2);
  row->addWidget(menu_button(camera));
  row->addWidget(menu_button(layers));
  row->addWidget(button_for(follow));
  return tools;
}

QLayout* Stage::make_note() {
  note_->setObjectName("stage_note");
  note_->setWordWrap(false);
  stand_up_->setObjectName("stand_up");
  stand_up_->setProperty("primary", true);
  stand_up_->setToolTip(tr("Restart from standing (R)"));
  connect(stand_up_, &QPushButton::clicked, this, [this] {
    setFocus();
    player_.restart();
    player_.set_playing(true);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(note_);
  row->addWidget(stand_up_);
  return row;
}

QMenu* Stage::make_shoves() {
  auto* menu = new QMenu(tr("Shove"), this);
  const auto add = [&](const char* name, const QString& text, Qt::Key key, double direction) {
    QAction* action = add_view_action(*this, name, text, key);
    menu->addAction(action);
    connect(action, &QAction::triggered, this, [this, direction] { shove(player_, direction); });
  };
  add("shove_left", tr("Shove to its left"), Qt::Key_J, pi / 2);
  add("shove_right", tr("Shove to its right"), Qt::Key_L, -pi / 2);
  add("shove_forwards", tr("Shove forwards"), Qt::Key_I, 0);
  add("shove_backwards", tr("Shove backwards"), Qt::Key_K, pi);
  const auto offer = [this, menu] {
    for (QAction* action : menu->actions()) action->setEnabled(player_.world().physics);
  };
  connect(&player_, &Player::world_changed, menu, offer);
  offer();
  return menu;
}

QLabel* Stage::make_push_hint() {
  QLabel* hint = text_label(tr("Drag the robot to push it"));
  hint->setObjectName("push_hint");
  hint->setWordWrap(false);
  hint->setAttribute(Qt::WA_TransparentForMouseEvents);
  hint->setHidden(!player_.world().physics);
  connect(&player_, &Player::world_changed, hint,
          [this, hint] { hint->setVisible(player_.world().physics); });
  return hint;
}

void Stage::show_note() {
  const ControllerPtr& controller = player_.controller();
  const FramePtr frame = player_.frame();
  const bool down = is_down(*frame);
  const bool blew_up = frame->body.dynamics && frame->body.dynamics->blew_up;
  const QString text =
      blew_up       ? tr("The simulation blew up, and has stopped.")
      : down        ? tr("The robot has fallen.")
      : !controller ? tr("Add a gait to see the robot walk.")
      : !drives(*controller, *player_.robot())
          ? tr("This moves none of the robot's joints.\nBind a recording's columns to joints, and "
               "the robot walks on it.")
          : QString();
  if (text != note_->text()) note_->say(text, down ? Notice::Tone::problem : Notice::Tone::plain);
  stand_up_->setVisible(down);
}

}  // namespace gaitsmith
