#include "core/project/project_update.h"

#include <QLockFile>

#include "core/base/error.h"
#include "core/project/project_file.h"

namespace gaitsmith {

Project update_project(const std::string& path, const std::function<void(Project&)>& change) {
  QLockFile lock(QString::fromStdString(path + ".lock"));
  const bool locked = lock.lock();
  Project project = load_project(path);  // first, for its clearer message on a wrong path
  if (!locked) throw Error(path, "It cannot be changed.", "Check that its folder is writable.");
  change(project);
  save_project(project, path);
  return project;
}

}  // namespace gaitsmith
