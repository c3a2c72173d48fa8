// The project at a glance: the robot, its gaits and its controllers.
#pragma once

#include <QWidget>
#include <utility>
#include <vector>

class QLabel;
class QListWidget;
class QListWidgetItem;
class QMenu;

namespace gaitsmith {

class Document;
class Facts;
class ItemActions;

class Outline : public QWidget {
 public:
  Outline(Document& document, ItemActions& actions, QWidget* parent = nullptr);

 private:
  void show_robot();
  void show_items();
  void add_section(bool gaits);
  void add_row(QWidget* widget, int height);
  void rename(const QListWidgetItem& row);

  Document& document_;
  ItemActions& actions_;
  QLabel* robot_name_;
  Facts* robot_facts_;
  QListWidget* list_;
  std::vector<std::pair<int, bool>> listed_;  // each item's id, and whether it is a gait
};

}  // namespace gaitsmith
