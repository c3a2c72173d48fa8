// Turns a file of joint angles into a gait of the project.
#pragma once

#include <QDialog>

#include "widgets/document/job.h"
#include "widgets/import/import_draft.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace gaitsmith {

class BindingTable;
class Document;
class Facts;
class Notice;
class NumberBox;
class PlotView;

// It starts reading at once, and deletes itself after it has been closed.
class ImportDialog : public QDialog {
 public:
  ImportDialog(Document& document, const QString& path, QWidget* parent = nullptr);

  void accept() override;

 private:
  QWidget* make_settings();
  void connect_settings();
  void read_again();
  void choose_stretch(std::optional<double> from, std::optional<double> to);
  void work();
  void show_draft();
  void show_stretch(Interval stretch);

  Document& document_;
  ImportDraft draft_;
  bool binding_chosen_ = false;  // by the user
  QLineEdit* name_;
  NumberBox *rate_, *from_, *to_;
  QComboBox* unit_;
  QPushButton *automatic_, *import_ = nullptr;
  PlotView *signals_, *cycle_;
  Facts* measures_;
  BindingTable* binding_;
  Notice* message_;
  QLabel* busy_;
  Job job_;
};

}  // namespace gaitsmith
