#include "widgets/shell/project_files.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUndoStack>

#include "core/base/error.h"
#include "core/controllers/designed_gait.h"
#include "core/gait/presets.h"
#include "core/project/examples.h"
#include "core/project/project_file.h"
#include "core/robot/robot_file.h"
#include "widgets/document/document.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int most_recent_files = 10;
constexpr auto recent_key = "recent_files";
constexpr auto file_filter = "Gaitsmith projects (*.gaitsmith);;All files (*)";

}  // namespace

Project starter_project(const std::string& robot) {
  Project project{.robot = built_in_robot(robot)};
  const std::string pattern = pattern_names(*project.robot).front();
  project.add(pattern, preset_controller(project.robot, pattern));
  return project;
}

ProjectFiles::ProjectFiles(Document& document, QWidget* window)
    : document_(document), window_(window) {
  connect(&loading_, &Job::failed, this, &ProjectFiles::failed);
}

QString ProjectFiles::folder() const {
  return path_.isEmpty() ? QDir::homePath() : QFileInfo(path_).path();
}

QStringList ProjectFiles::recent() { return QSettings().value(recent_key).toStringList(); }

void ProjectFiles::clear_recent() { QSettings().remove(recent_key); }

void ProjectFiles::start_new(const std::string& robot) {
  loading_.cancel();
  if (!may_discard()) return;
  document_.replace(starter_project(robot));
  set_path({});
}

void ProjectFiles::start_example(const std::string& scene) {
  loading_.cancel();
  if (!may_discard()) return;
  document_.replace(example_project(built_in_robot("hexapod"), scene));
  set_path({});
  Q_EMIT example_started();
}

void ProjectFiles::choose_and_open() {
  const QString path = QFileDialog::getOpenFileName(window_, "Open Project", folder(), file_filter);
  if (!path.isEmpty()) open(path);
}

void ProjectFiles::open(const QString& path) {
  loading_.start([path](const std::stop_token&) { return load_project(path.toStdString()); },
                 [this, path](Project project) { take(std::move(project), path); });
}

void ProjectFiles::take(Project project, const QString& path) {
  bool just_saved = false;
  const auto watch = connect(this, &ProjectFiles::saved, this, [&] { just_saved = true; });
  const bool allowed = may_discard();
  disconnect(watch);
  if (!allowed) return;
  if (just_saved && QFileInfo(path) == QFileInfo(path_)) return;  // what was read is older
  document_.replace(std::move(project));
  set_path(path);
}

bool ProjectFiles::save() { return path_.isEmpty() ? save_as() : save_to(path_); }

bool ProjectFiles::save_as() {
  QFileDialog dialog(window_, "Save Project", folder(), file_filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("gaitsmith");
  dialog.selectFile(path_.isEmpty() ? qt_text(document_.project().robot->name) + ".gaitsmith"
                                    : path_);
  return dialog.exec() == QDialog::Accepted && save_to(dialog.selectedFiles().front());
}

bool ProjectFiles::save_to(const QString& path) {
  try {
    save_project(document_.project(), path.toStdString());
  } catch (const Error& error) {
    Q_EMIT failed(error.what());
    return false;
  }
  document_.undo_stack().setClean();
  set_path(path);
  Q_EMIT saved();
  return true;
}

bool ProjectFiles::may_drop_training() {
  if (!training_ || !training_()) return true;
  QMessageBox question(QMessageBox::NoIcon, "Training Is Running", "Abandon the training?",
                       QMessageBox::Cancel, window_);
  question.setInformativeText("To keep its best controller so far, cancel and press Stop first.");
  const QPushButton* abandon = question.addButton("Abandon", QMessageBox::DestructiveRole);
  question.setDefaultButton(QMessageBox::Cancel);
  question.exec();
  return question.clickedButton() == abandon;
}

bool ProjectFiles::may_discard() {
  // This comes first, since a training that ends meanwhile leaves a change to save.
  if (!may_drop_training()) return false;
  if (document_.undo_stack().isClean()) return true;
  const QString name = path_.isEmpty() ? "this project" : QFileInfo(path_).fileName();
  QMessageBox question(QMessageBox::NoIcon, "Unsaved Changes", "Save the changes to " + name + "?",
                       QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
  question.setTextFormat(Qt::PlainText);
  question.setInformativeText("If you do not save them, they will be lost.");
  question.setDefaultButton(QMessageBox::Save);
  const int answer = question.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void ProjectFiles::set_path(const QString& path) {
  path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
  if (!path_.isEmpty()) {
    QStringList paths = recent();
    paths.removeAll(path_);
    paths.prepend(path_);
    QSettings().setValue(recent_key, paths.mid(0, most_recent_files));
  }
  Q_EMIT path_changed();
}

}  // namespace gaitsmith
