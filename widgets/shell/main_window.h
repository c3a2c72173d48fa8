// The window. It only assembles panels, each of which observes the document and the player.
#pragma once

#include <QMainWindow>

#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/shell/project_files.h"

class QMenuBar;
class QSplitter;

namespace gaitsmith {

class ItemActions;
class MessageBar;
class Stage;
class Workspaces;

// It opens on the first built-in robot, walking, with nothing to save.
class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  Document& document() { return document_; }
  Player& player() { return player_; }
  ProjectFiles& files() { return files_; }

  // Imports a recording, and opens anything else as a project.
  void open(const QString& path);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void assemble();
  void add_workspaces();
  void reset_layout();
  void restore_layout();
  void show_title();
  void import(const QString& path);

  // In main_window_menus.cpp.
  QWidget* make_top_bar();
  void add_file_menu(QMenuBar& bar);
  void add_edit_menu(QMenuBar& bar);
  void add_view_menu(QMenuBar& bar);

  Document document_;
  Player player_;
  ProjectFiles files_;
  ItemActions* items_;
  Stage* stage_;
  Workspaces* workspaces_;
  QSplitter *columns_, *rows_;
  MessageBar* message_ = nullptr;
  QAction* deploy_ = nullptr;
};

}  // namespace gaitsmith
