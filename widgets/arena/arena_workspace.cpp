#include "widgets/arena/arena_workspace.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QRandomGenerator>
#include <QScrollArea>
#include <QTabWidget>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "core/project/examples.h"
#include "core/simulation/arena_scenes.h"
#include "core/simulation/wiring.h"
#include "widgets/arena/arena_editor.h"
#include "widgets/arena/arena_plan.h"
#include "widgets/arena/arena_timeline.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"
#include "widgets/viewport/controls.h"

namespace gaitsmith {
namespace {

QWidget* page_of(QLabel* title, ParameterForm* form) {
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->addWidget(title);
  column->addWidget(form);
  column->addStretch(1);
  return scrolling(content);
}

void use_reactive_control(Document& document) {
  const std::vector<Item>& items = document.project().items;
  const auto found = std::ranges::find_if(
      items, [](const Item& item) { return senses_arena(item.controller->shape()); });
  int id = found == items.end() ? 0 : found->id;
  if (id == 0) {
    document.edit(QObject::tr("Add reactive control"),
                  [&](Project& project) { id = add_reactive_control(project); });
  }
  document.select(id);
}

bool has_sensors(const Player& player) {
  return player.controller() && senses_arena(player.controller()->shape());
}

// The commands that the user has changed, here or in another workspace. They overrule the sensors.
std::vector<Input> given_commands(const Player& player) {
  std::vector<Input> given = player.controller()->shape().inputs;
  std::erase_if(given, [&](const Input& input) {
    return input.role != Input::Role::command || player.input(input.name) == input.usual;
  });
  return given;
}

// It shows while the robot walks blind.
QWidget* make_offer(Document& document, Player& player, QWidget* parent) {
  auto* button = new QPushButton;
  button->setObjectName("use_reactive_control");
  button->setProperty("primary", true);
  QObject::connect(button, &QPushButton::clicked, &document, [&document, &player] {
    if (!has_sensors(player)) use_reactive_control(document);
    if (!has_sensors(player)) return;
    for (const Input& input : given_commands(player)) player.set_input(input.name, input.usual);
  });
  auto* offer = new QWidget(parent);
  auto* row = new QHBoxLayout(offer);
  QLabel* reason = text_label({});
  row->addWidget(reason, 1);
  row->addWidget(button);
  const auto follow = [offer, reason, button, &player] {
    const bool senses = has_sensors(player);
    reason->setText(senses ? QObject::tr("It is driven by hand, and ignores its sensors.")
                           : QObject::tr("Nothing steers the robot by these sensors."));
    button->setText(senses ? QObject::tr("Use the sensors") : QObject::tr("Use reactive control"));
    offer->setHidden(senses && given_commands(player).empty());
  };
  for (const auto change : {&Player::run_changed, &Player::controls_changed}) {
    QObject::connect(&player, change, offer, follow);
  }
  follow();
  return offer;
}

// A slider across the whole range of places would move an object by half a metre a pixel.
Parameters with_handy_ranges(const Parameters& values, const Arena& arena, double scale) {
  const double reach = std::min(5 * scale, Arena::farthest);
  const auto within = [reach](const GroundPose& pose) {
    return std::max(std::abs(pose.x), std::abs(pose.y)) <= reach;
  };
  if (!within(arena.start) || !std::ranges::all_of(arena.objects, within, &ArenaObject::pose))
    return values;
  Parameters handy;
  for (Parameter value : values) {
    if (value.name == "x" || value.name == "y") value.minimum = -(value.maximum = reach);
    handy.add(value);
  }
  return handy;
}

}  // namespace

ArenaWorkspace::ArenaWorkspace(Document& document, Player& player)
    : editor_(ArenaEditor::of(document)),
      player_(player),
      plan_(new ArenaPlan(editor_, player)),
      selection_title_(hint_label()),
      selection_(new ParameterForm),
      sensors_(new ParameterForm) {
  setObjectName("arena_workspace");
  auto* left = new QWidget;
  auto* column = new QVBoxLayout(left);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(make_tools());
  column->addWidget(plan_, 1);
  addWidget(left);
  addWidget(make_tabs(document));
  setChildrenCollapsible(false);
  setSizes({1000, 1000});

  connect(&editor_, &ArenaEditor::changed, this, &ArenaWorkspace::show_values);
  connect(selection_, &ParameterForm::edited, this, &ArenaWorkspace::apply_selection);
  connect(sensors_, &ParameterForm::edited, this,
          [this] { editor_.change_sensors(sensors_->parameters()); });
  for (ParameterForm* form : {selection_, sensors_}) {
    connect(form, &ParameterForm::gesture_ended, &editor_, &ArenaEditor::finish);
  }
  show_values();
}

QLayout* ArenaWorkspace::make_tools() {
  auto* row = new QHBoxLayout;
  row->setContentsMargins(3, 1, 3, 1);
  row->setSpacing(1);
  const auto add_button = [row](QAction* action) {
    QToolButton* button = button_for(action);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(button);
  };
  add_button(make_scenes()->menuAction());
  row->addSpacing(10);
  QLabel* caption = hint_label(tr("Add:"));
  caption->setWordWrap(false);
  row->addWidget(caption);
  for (const std::string& name : object_kinds()) {
    const ArenaObject::Kind kind = object_kind(name);
    auto* tool = new QAction(readable(name), this);
    tool->setObjectName("add_" + qt_text(name));
    tool->setToolTip(tr("Add a %1: then click or drag in the plan").arg(qt_text(name)));
    tool->setCheckable(true);
    connect(tool, &QAction::triggered, this, [this, kind](bool on) {
      plan_->set_tool(on ? std::optional(kind) : std::nullopt);
      plan_->setFocus();
    });
    connect(plan_, &ArenaPlan::tool_changed, tool,
            [this, tool, kind] { tool->setChecked(plan_->tool() == kind); });
    add_button(tool);
  }
  row->addStretch(1);
  auto* remove = new QAction(tr("Delete"), this);
  remove->setObjectName("delete_object");
  remove->setToolTip(tr("Delete the selected object (Del)"));
  remove->setEnabled(false);
  connect(remove, &QAction::triggered, &editor_, &ArenaEditor::remove_selected);
  connect(&editor_, &ArenaEditor::changed, remove,
          [this, remove] { remove->setEnabled(editor_.selected()); });
  add_button(remove);
  return row;
}

QMenu* ArenaWorkspace::make_scenes() {
  auto* menu = new QMenu(tr("Scenes ▾"), this);
  menu->menuAction()->setObjectName("scenes");
  menu->menuAction()->setToolTip(tr("Replace the arena by a ready-made one"));
  const auto offer = [&](const QString& name, const QString& label, auto make) {
    menu->addAction(label, this,
                    [this, make] {
                      editor_.load(make());
                      player_.restart();
                      player_.set_playing(true);
                    })
        ->setObjectName("scene_" + name);
  };
  for (const ArenaScene& scene : arena_scenes()) {
    offer(qt_text(scene.name), qt_text(scene.label),
          [this, &scene] { return scene_arena(scene.name, editor_.robot()); });
  }
  menu->addSeparator();
  offer("random", tr("A random room"),
        [this] { return random_arena(editor_.robot(), QRandomGenerator::global()->generate()); });
  offer("corner", tr("A random corner"),
        [this] { return corner_arena(editor_.robot(), QRandomGenerator::global()->generate()); });
  menu->addSeparator();
  offer("none", tr("Open ground"), [] { return std::nullopt; });
  return menu;
}

QWidget* ArenaWorkspace::make_tabs(Document& document) {
  auto* tabs = new QTabWidget;
  tabs->setObjectName("arena_tabs");
  tabs->setDocumentMode(true);
  selection_->setObjectName("selection_form");
  sensors_->setObjectName("sensors_form");
  auto* signals_page = new QWidget;
  auto* column = new QVBoxLayout(signals_page);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(make_offer(document, player_, signals_page));
  column->addWidget(new ArenaTimeline(player_), 1);
  tabs->addTab(signals_page, tr("Signals"));
  const int selection = tabs->addTab(page_of(selection_title_, selection_), tr("Selection"));
  tabs->addTab(
      page_of(hint_label(tr("Four infrared and two light sensors, in mirrored pairs.")), sensors_),
      tr("Sensors"));
  connect(plan_, &ArenaPlan::opened, tabs, [tabs, selection] { tabs->setCurrentIndex(selection); });
  return tabs;
}

void ArenaWorkspace::show_values() {
  sensors_->set_parameters(editor_.arena().sensors);
  if (const ArenaObject* object = editor_.selected()) {
    selection_title_->setText(readable(name_of(object->kind)) + " " + QString::number(object->id));
    selection_->set_parameters(
        with_handy_ranges(object_parameters(*object), editor_.arena(), editor_.scale()));
  } else if (editor_.selection() == ArenaEditor::start) {
    selection_title_->setText(tr("Where the robot starts"));
    selection_->set_parameters(with_handy_ranges(pose_parameters(editor_.arena().start),
                                                 editor_.arena(), editor_.scale()));
  } else {
    selection_title_->setText(
        tr("Click an object or the robot in the plan. Drag it to move it, and its handles to "
           "resize or turn it; Shift turns in steps of 15°."));
    selection_->set_parameters({});
  }
}

void ArenaWorkspace::apply_selection() {
  const Parameters values = selection_->parameters();
  if (const ArenaObject* object = editor_.selected()) {
    editor_.change(tr("Change"), with_values(*object, values));
  } else {
    editor_.move_start(pose_from(values));
  }
}

}  // namespace gaitsmith
