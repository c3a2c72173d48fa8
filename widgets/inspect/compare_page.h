// The ticked gaits and controllers side by side, each walked alone in the world of the 3D view.
#pragma once

#include <QWidget>
#include <set>

#include "core/analysis/comparison.h"
#include "widgets/document/job.h"
#include "widgets/plots/throttle.h"

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;
class QTableWidget;

namespace gaitsmith {

class Document;
class NumberBox;
class Player;
class PlotRow;

class ComparePage : public QWidget {
  Q_OBJECT

 public:
  ComparePage(Document& document, Player& player);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QWidget* make_controls();
  void list_items();
  void compare();
  void show_walks();
  void fill_table();
  void choose_file();

  Document& document_;
  Player& player_;
  QListWidget* items_;
  NumberBox* seconds_;
  QComboBox* view_;
  QPushButton* save_;
  QLabel* remark_;
  QTableWidget* table_;
  PlotRow* plots_;
  std::set<int> unticked_;  // ids
  std::vector<ComparedWalk> walks_;
  Throttle throttle_{[this] { compare(); }};
  Job job_;
};

}  // namespace gaitsmith
