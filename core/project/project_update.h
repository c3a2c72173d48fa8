// Changes a project file in place.
#pragma once

#include <functional>
#include <string>

#include "core/project/project.h"

namespace gaitsmith {

// Throws Error if the file or its folder is read-only. Long work asks before it starts.
void require_changeable(const std::string& path);

// Loads, changes and saves under a lock, so that commands that run side by side lose nothing. If
// `change` throws, the file stays as it was.
Project update_project(const std::string& path, const std::function<void(Project&)>& change);

}  // namespace gaitsmith
