#include "core/project/project_update.h"

#include <QFileInfo>
#include <QLockFile>

#include "core/base/error.h"
#include "core/project/project_file.h"

namespace gaitsmith {

void require_changeable(const std::string& path) {
  const QFileInfo file(QString::fromStdString(path));
  if (!file.exists() || (file.isWritable() && QFileInfo(file.canonicalPath()).isWritable())) return;
  throw Error(path, "It cannot be changed.", "Make it and its folder writable, or work on a copy.");
}

Project update_project(const std::string& path, const std::function<void(Project&)>& change) {
  require_changeable(path);
  QLockFile lock(QString::fromStdString(path + ".lock"));
  const bool locked = lock.lock();
  Project project = load_project(path);  // first, for its clearer message on a wrong path
  if (!locked)
    throw Error(path, "It cannot be locked.", "Check that its folder is writable and has room.");
  change(project);
  save_project(project, path);
  return project;
}

}  // namespace gaitsmith
