// Exports the selected item, or the robot. All that it offers comes from exporters().
#pragma once

#include <QTimer>
#include <QWidget>
#include <map>

#include "core/deploy/exporter.h"
#include "widgets/document/job.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace gaitsmith {

class Document;
class FilePreview;
class Notice;
class ParameterForm;
struct Item;

class DeployWorkspace : public QWidget {
 public:
  explicit DeployWorkspace(Document& document, QWidget* parent = nullptr);

  // Suggested and relative folders lie in this one.
  void set_base_folder(const QString& folder);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  // What follows "Wrote ...". The selection may have changed by then.
  struct Afterword {
    QString caution, next_step;
  };

  QWidget* make_settings();
  const Exporter& exporter() const;
  // Null if nothing is selected, or the format holds the robot alone.
  const Item* subject() const;
  bool has_subject() const;
  ExportRequest request() const;
  QString caution() const;
  QString folder() const;
  void suggest_folder();
  void choose_format();
  void choose_folder();
  void preview_soon();
  void preview();
  void start_export();
  bool may_replace(const QStringList& paths);
  void write(std::vector<ExportedFile> files, const QString& folder, const Afterword& afterword);

  Document& document_;
  QString base_folder_;
  std::map<std::string, Parameters> options_of_;  // the user's, by format
  std::map<QString, std::size_t> written_;  // the hash of each file that was written from here
  QString written_folder_;
  QFormLayout* form_ = nullptr;
  QComboBox* format_;
  QLabel* help_;
  QLineEdit *prefix_, *folder_;
  ParameterForm* options_;
  QPushButton *export_, *open_folder_;
  Notice* message_;
  FilePreview* preview_;
  QTimer delay_;
  Job previewing_, exporting_;
};

}  // namespace gaitsmith
