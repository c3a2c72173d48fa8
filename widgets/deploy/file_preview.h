// The files of an export, before they are written.
#pragma once

#include <QWidget>
#include <vector>

#include "core/deploy/exporter.h"

class QPlainTextEdit;
class QTabBar;

namespace gaitsmith {

class FilePreview : public QWidget {
 public:
  explicit FilePreview(QWidget* parent = nullptr);

  // The same file stays in view, if it is among them.
  void show_files(std::vector<ExportedFile> files);

 private:
  void show_chosen();

  std::vector<ExportedFile> files_;
  QTabBar* names_;
  QPlainTextEdit* text_;
};

}  // namespace gaitsmith
