// The Arena workspace: the plan and its tools, beside the signals and the numbers.
#pragma once

#include <QSplitter>

class QLabel;
class QMenu;
class QTabWidget;

namespace gaitsmith {

class ArenaEditor;
class ArenaPlan;
class Document;
class ParameterForm;
class Player;

class ArenaWorkspace : public QSplitter {
  Q_OBJECT

 public:
  // The robot is slow, so a scene plays this much faster than real time.
  static constexpr double scene_rate = 4;

  ArenaWorkspace(Document& document, Player& player);

 private:
  QLayout* make_tools();
  QMenu* make_scenes();
  QWidget* make_tabs(Document& document);
  void show_values();
  void apply_selection();

  ArenaEditor& editor_;
  Player& player_;
  ArenaPlan* plan_;
  QLabel* selection_title_;
  ParameterForm *selection_, *sensors_;
};

}  // namespace gaitsmith
