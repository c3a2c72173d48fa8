// The selected gait's speed, stability and problems, and the nearest values that cure them. It
// hides itself while anything but a designed gait is selected.
#pragma once

#include <QWidget>
#include <vector>

#include "core/gait/check.h"
#include "widgets/document/job.h"

class QPushButton;
class QListWidget;

namespace gaitsmith {

class Document;
class EditedGait;
class Facts;
class Notice;
class Player;

class GaitStatus : public QWidget {
  Q_OBJECT

 public:
  GaitStatus(Document& document, Player& player, QWidget* parent = nullptr);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void show_gait();
  void show_problems();
  void fit_list();
  void go_to(int problem);
  void seek_remedies();
  void show_remedies(const std::vector<Remedy>& found);

  Document& document_;
  Player& player_;
  EditedGait& edited_;
  Facts* facts_;
  Notice* verdict_;
  QListWidget* problems_;
  QWidget* fixes_;
  std::vector<QPushButton*> buttons_;  // one for each parameter that may cure
  std::vector<Remedy> remedies_;
  bool pointing_ = false;  // the highlighted leg is that of a problem
  Job search_;
};

}  // namespace gaitsmith
