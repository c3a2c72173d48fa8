// The .gaitsmith file; docs/project-file.md describes it.
#pragma once

#include <string>

#include "core/project/project.h"

namespace gaitsmith {

// Throws Error unless it can read the whole file.
Project load_project(const std::string& path);

// Atomic.
void save_project(const Project& project, const std::string& path);

// The same without the file; `path` is only for messages.
Project parse_project(const std::string& text, const std::string& path);
std::string project_text(const Project& project);

}  // namespace gaitsmith
