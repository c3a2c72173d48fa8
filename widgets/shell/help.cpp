#include "widgets/shell/help.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <algorithm>

#include "core/base/version.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/stage.h"

namespace gaitsmith {
namespace {

Facts::List keys_of(const QList<QAction*>& actions) {
  Facts::List keys;
  for (const QAction* action : actions) {
    if (action->shortcut().isEmpty()) continue;
    const Facts::Fact key{action->iconText().remove(u'…'),
                          action->shortcut().toString(QKeySequence::NativeText)};
    if (!std::ranges::contains(keys, key)) keys.push_back(key);  // it may be in two menus
  }
  return keys;
}

QList<QAction*> actions_under(const QWidget& menu) {
  QList<QAction*> actions;
  for (QAction* action : menu.actions()) {
    actions += action->menu() ? actions_under(*action->menu()) : QList{action};
  }
  return actions;
}

void add_section(QBoxLayout& column, const QString& heading, const Facts::List& list) {
  auto* facts = new Facts;
  facts->show_facts(list);
  column.addWidget(heading_label(heading));
  column.addWidget(facts);
  column.addSpacing(10);
}

}  // namespace

void show_shortcuts(QWidget* window) {
  auto* dialog = new QDialog(window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setObjectName("shortcuts");
  dialog->setWindowTitle("Keyboard and Mouse");
  const QList<QAction*> in_view = window->findChild<Stage*>()->findChildren<QAction*>();
  QList<QAction*> in_menus = actions_under(*window->findChild<QMenuBar*>());
  in_menus.removeIf([&](QAction* action) { return in_view.contains(action); });
  auto* keys = new QVBoxLayout;
  add_section(*keys, "Project", keys_of(in_menus));
  auto* view = new QVBoxLayout;
  add_section(*view, "Playback and camera", keys_of(in_view));
  add_section(*view, "In Train and Inspect", {{"Train", "Alt+T"}, {"Kick", "Alt+K"}});
  view->addStretch(1);
  keys->addStretch(1);
  auto* mouse = new QVBoxLayout;
  add_section(*mouse, "Hold to drive",
              {{"Forwards, backwards", "W, S"},
               {"Turn left, right", "A, D"},
               {"Sideways left, right", "Q, E"}});
  add_section(*mouse, "In the 3D view",
              {{"Push, in physics", "Drag the robot"},
               {"Orbit", "Drag"},
               {"Pan", "Right drag"},
               {"Zoom", "Wheel"},
               {"Reset", "Double click"}});
  add_section(*mouse, "In a plot",
              {{"Zoom", "Wheel"},
               {"Pan", "Drag"},
               {"Show all", "Double click"},
               {"Save as PNG, SVG or CSV", "Right click"}});
  mouse->addStretch(1);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  auto* grid = new QGridLayout(dialog);
  grid->setContentsMargins(18, 18, 18, 14);
  grid->setHorizontalSpacing(40);
  grid->addLayout(keys, 0, 0);
  grid->addLayout(view, 0, 1);
  grid->addLayout(mouse, 0, 2);
  grid->addWidget(buttons, 1, 2);
  dialog->show();
}

void show_about(QWidget* window) {
  QMessageBox::about(
      window, "About Gaitsmith",
      QString(
          "<h3>Gaitsmith %1</h3>"
          "<p>Takes a legged robot to a walking controller on its microcontroller.</p>"
          "<p>The source is under the MIT licence. An export holds only Gaitsmith's own code, so "
          "it may go into any firmware.</p>"
          "<p>Built with Qt %2 and OpenSceneGraph.</p>")
          .arg(version(), qVersion()));
}

}  // namespace gaitsmith
