// What can be done with the project's list of items. The menu bar and the outline share these.
#pragma once

#include <QObject>
#include <functional>

#include "core/controllers/controller.h"

class QAction;
class QMenu;

namespace gaitsmith {

class Document;

class ItemActions : public QObject {
 public:
  ItemActions(Document& document, QWidget* parent);

  QMenu* const add_gait;
  QMenu* const add_controller;
  QAction* const duplicate;
  QAction* const remove;
  // The window connects these three.
  QAction* const rename;
  QAction* const import;
  QAction* const train;

 private:
  void follow_document();
  void fill_menus();
  void offer(QMenu& menu, const QString& label, const std::string& name,
             std::function<ControllerPtr()> make);
  void duplicate_selected();

  Document& document_;
  RobotPtr robot_;  // that the menus are for
};

}  // namespace gaitsmith
