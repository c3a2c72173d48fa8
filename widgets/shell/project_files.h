// The document's file: new, open, save, the recent files, and the question before work is lost.
#pragma once

#include <QObject>
#include <QString>
#include <QStringList>
#include <functional>

#include "core/project/project.h"
#include "widgets/document/job.h"

namespace gaitsmith {

class Document;

// A built-in robot with its default gait.
Project starter_project(const std::string& robot);

class ProjectFiles : public QObject {
  Q_OBJECT

 public:
  // Its dialogs open over `window`.
  ProjectFiles(Document& document, QWidget* window);

  // Empty until the project has been saved.
  const QString& path() const { return path_; }
  // Where file dialogs start.
  QString folder() const;
  static QStringList recent();
  static void clear_recent();

  void start_new(const std::string& robot);
  void start_example(const std::string& scene);
  void choose_and_open();
  // Reads off the UI thread. A file that cannot be read changes nothing.
  void open(const QString& path);

  // These are false if the user cancelled or the file could not be written.
  bool save();
  bool save_as();
  bool save_to(const QString& path);
  bool may_discard();
  // `training` tells whether one runs, whose result would go with the project.
  void watch_training(std::function<bool()> training) { training_ = std::move(training); }

 Q_SIGNALS:
  void path_changed();
  void saved();
  void example_started();
  void failed(const QString& message);

 private:
  bool may_drop_training();
  void take(Project project, const QString& path);
  void set_path(const QString& path);

  Document& document_;
  QWidget* window_;
  QString path_;
  std::function<bool()> training_;
  Job loading_;
};

}  // namespace gaitsmith
