// The editors of a designed gait: presets, the footfall diagram, the foot path and the stance.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

class QButtonGroup;
class QHBoxLayout;
class QLabel;

namespace gaitsmith {

class Document;
class EditedGait;
class Player;

class DesignWorkspace : public QWidget {
  Q_OBJECT

 public:
  DesignWorkspace(Document& document, Player& player, QWidget* parent = nullptr);

 private:
  void show_item();
  void show_presets();

  Document& document_;
  EditedGait& edited_;
  QWidget* editors_;
  QLabel* hint_;
  QLabel* note_;
  QButtonGroup* presets_;
  QHBoxLayout* preset_row_;
  std::vector<std::string> patterns_;  // of the buttons
};

}  // namespace gaitsmith
