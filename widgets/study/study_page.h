// Runs any trainers' methods over many seeds, and shows how they compare.
#pragma once

#include <QWidget>
#include <optional>

#include "core/training/study.h"
#include "widgets/document/job.h"

class QMenu;
class QProgressBar;
class QPushButton;
class QSpinBox;
class QTabBar;
class QTableWidget;

namespace gaitsmith {

class Document;
class Notice;
class PlotRow;

class StudyPage : public QWidget {
  Q_OBJECT

 public:
  explicit StudyPage(Document& document, QWidget* parent = nullptr);

  const std::optional<Study>& study() const { return study_; }

 private:
  void list_methods();
  QLayout* make_controls();
  StudyRequest request() const;
  void start();
  void show_running(bool running);
  void show_results();
  void fill_table();
  void save();
  void complain(const QString& message);

  Document& document_;
  QMenu* methods_;
  QSpinBox* seeds_;
  QPushButton* run_;
  QProgressBar* progress_;
  QTabBar* views_;
  QPushButton* save_;
  Notice* notice_;
  QTableWidget* table_;
  PlotRow* plots_;
  std::optional<Study> study_;
  Job job_;
};

}  // namespace gaitsmith
