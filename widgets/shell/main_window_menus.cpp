#include <QActionGroup>
#include <QGridLayout>
#include <QMenuBar>
#include <QUndoStack>

#include "core/robot/robot_file.h"
#include "core/simulation/arena_scenes.h"
#include "widgets/shell/help.h"
#include "widgets/shell/item_actions.h"
#include "widgets/shell/main_window.h"
#include "widgets/shell/workspaces.h"
#include "widgets/theme/text.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/stage.h"

namespace gaitsmith {
namespace {

template <class Slot>
QAction* add(QMenu& menu, const QString& text, const QString& name, const QKeySequence& keys,
             const Slot& slot) {
  QAction* action = menu.addAction(text, keys, &menu, slot);
  action->setObjectName(name);
  return action;
}

void fill_recent(QMenu& menu, ProjectFiles& files) {
  menu.clear();
  const QStringList paths = ProjectFiles::recent();
  for (const QString& path : paths) {
    add(menu, QString(path).replace('&', "&&"), {}, {}, [&files, path] { files.open(path); });
  }
  menu.addSeparator();
  add(menu, paths.isEmpty() ? "No recent files" : "&Clear the List", {}, {},
      &ProjectFiles::clear_recent)
      ->setEnabled(!paths.isEmpty());
}

}  // namespace

QWidget* MainWindow::make_top_bar() {
  auto* menus = new QMenuBar;
  add_file_menu(*menus);
  add_edit_menu(*menus);
  add_view_menu(*menus);
  QMenu& help = *menus->addMenu("&Help");
  add(help, "&Keyboard and Mouse", "show_shortcuts", {"F1"}, [this] { show_shortcuts(this); });
  add(help, "&About Gaitsmith", "about", {}, [this] { show_about(this); });

  auto* rule = new QWidget;
  rule->setFixedHeight(1);
  rule->setBackgroundRole(QPalette::Mid);
  rule->setAutoFillBackground(true);
  auto* bar = new QWidget;
  auto* grid = new QGridLayout(bar);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  grid->setColumnMinimumWidth(0, 4);
  grid->addWidget(menus, 0, 1, Qt::AlignVCenter);
  grid->addWidget(workspaces_->make_switch(), 0, 2);
  grid->addWidget(rule, 1, 0, 1, 4);
  grid->setColumnStretch(1, 1);
  grid->setColumnStretch(3, 1);
  return bar;
}

void MainWindow::add_file_menu(QMenuBar& bar) {
  QMenu& menu = *bar.addMenu("&File");
  QMenu& robots = *menu.addMenu("&New");
  for (const std::string& robot : built_in_robots()) {
    add(robots, "New " + readable(robot), "new_" + qt_text(robot),
        robots.isEmpty() ? QKeySequence::New : QKeySequence(),
        [this, robot] { files_.start_new(robot); });
  }
  QMenu& examples = *menu.addMenu("E&xamples");
  for (const ArenaScene& scene : arena_scenes()) {
    add(examples, qt_text(scene.label), "example_" + qt_text(scene.name), {},
        [this, &scene] { files_.start_example(scene.name); });
  }
  add(menu, "&Open…", "open", QKeySequence::Open, [this] { files_.choose_and_open(); });
  QMenu* recent = menu.addMenu("Open &Recent");
  recent->setObjectName("recent");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { fill_recent(*recent, files_); });
  menu.addSeparator();
  add(menu, "&Save", "save", QKeySequence::Save, [this] { files_.save(); });
  add(menu, "Save &As…", "save_as", {"Ctrl+Shift+S"}, [this] { files_.save_as(); });
  menu.addSeparator();
  menu.addAction(items_->import);
  add(menu, "&Export…", "show_export", {"Ctrl+E"}, [this] { deploy_->trigger(); });
  menu.addSeparator();
  add(menu, "&Quit", "quit", {"Ctrl+Q"}, [this] { close(); });
}

void MainWindow::add_edit_menu(QMenuBar& bar) {
  QMenu& menu = *bar.addMenu("&Edit");
  QAction* undo = document_.undo_stack().createUndoAction(&menu, "&Undo");
  undo->setShortcut(QKeySequence::Undo);
  undo->setIconText("Undo");
  QAction* redo = document_.undo_stack().createRedoAction(&menu, "&Redo");
  redo->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
  redo->setIconText("Redo");
  menu.addActions({undo, redo});
  menu.addSeparator();
  menu.addMenu(items_->add_gait);
  menu.addMenu(items_->add_controller);
  menu.addSeparator();
  menu.addActions({items_->duplicate, items_->rename, items_->remove});
}

void MainWindow::add_view_menu(QMenuBar& bar) {
  QMenu& menu = *bar.addMenu("&View");
  menu.addActions(workspaces_->choices());
  menu.addSeparator();
  for (QMenu* part : stage_->menus()) menu.addMenu(part);
  menu.addSeparator();
  auto* themes = new QActionGroup(&menu);
  for (const auto& [theme, name] :
       {std::pair{Theme::system, "system"}, {Theme::light, "light"}, {Theme::dark, "dark"}}) {
    QAction* action = add(menu, "&" + readable(name) + " Theme", qt_text(name) + "_theme", {},
                          [theme] { choose_theme(theme); });
    themes->addAction(action)->setCheckable(true);
    action->setChecked(theme == chosen_theme());
  }
  menu.addSeparator();
  add(menu, "&Reset Layout", "reset_layout", {}, [this] { reset_layout(); });
}

}  // namespace gaitsmith
