#include "widgets/shell/item_actions.h"

#include <QMenu>

#include "core/controllers/designed_gait.h"
#include "core/gait/presets.h"
#include "widgets/document/document.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

QAction* make_action(const QString& text, const char* name, const QKeySequence& keys,
                     QObject* parent) {
  auto* action = new QAction(text, parent);
  action->setObjectName(name);
  action->setShortcut(keys);
  return action;
}

}  // namespace

ItemActions::ItemActions(Document& document, QWidget* parent)
    : QObject(parent),
      add_gait(new QMenu("Add &Gait", parent)),
      add_controller(new QMenu("Add &Controller", parent)),
      duplicate(make_action("D&uplicate", "duplicate", {"Ctrl+D"}, this)),
      remove(make_action("&Delete", "delete", QKeySequence::Delete, this)),
      rename(make_action("Re&name", "rename", {"F2"}, this)),
      import(make_action("&Import Recording…", "import", {"Ctrl+I"}, this)),
      train(make_action("&Train a Controller…", "show_train", {}, this)),
      document_(document) {
  connect(duplicate, &QAction::triggered, this, &ItemActions::duplicate_selected);
  connect(remove, &QAction::triggered, this, [this] {
    const Item item = *document_.selected();
    document_.edit("Delete " + qt_text(item.name),
                   [&](Project& project) { project.remove(item.id); });
  });
  connect(&document, &Document::changed, this, &ItemActions::follow_document);
  follow_document();
}

void ItemActions::follow_document() {
  for (QAction* action : {duplicate, remove, rename}) action->setEnabled(document_.selected());
  if (robot_ == document_.project().robot) return;
  robot_ = document_.project().robot;
  fill_menus();
}

void ItemActions::fill_menus() {
  add_gait->clear();
  add_controller->clear();
  for (const std::string& pattern : pattern_names(*robot_)) {
    offer(*add_gait, readable(pattern), pattern,
          [this, pattern] { return preset_controller(robot_, pattern); });
  }
  for (const Family& family : families()) {
    if (!family.make || family.kind == designed_gait_family().kind) continue;
    offer(family.is_gait ? *add_gait : *add_controller, qt_text(family.label), family.kind,
          [this, &family] { return family.make(robot_); });
  }
  add_gait->addSeparator();
  add_gait->addAction(import);
  add_controller->addSeparator();
  add_controller->addAction(train);
}

void ItemActions::offer(QMenu& menu, const QString& label, const std::string& name,
                        std::function<ControllerPtr()> make) {
  QAction* action = menu.addAction(label);
  action->setObjectName("add_" + qt_text(name));
  connect(action, &QAction::triggered, this, [this, name, make = std::move(make)] {
    int id = 0;
    document_.edit("Add " + qt_text(name),
                   [&](Project& project) { id = project.add(project.unused_name(name), make()); });
    document_.select(id);
  });
}

void ItemActions::duplicate_selected() {
  const Item item = *document_.selected();
  int id = 0;
  document_.edit("Duplicate " + qt_text(item.name), [&](Project& project) {
    id = project.add(project.unused_name(item.name), item.controller);
    project.items.back().training = item.training;
  });
  document_.select(id);
}

}  // namespace gaitsmith
