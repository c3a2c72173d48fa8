// The file in which `train` keeps a long training until it has finished.
#pragma once

#include <string>

#include "app/cli/commands.h"

namespace gaitsmith::cli {

// --checkpoint, or else a file beside the project whose name stands for the whole request: the same
// command finds it again, and no other does. Throws Error if it could not be written.
std::string checkpoint_file(const Arguments& arguments, const TrainingRequest& request);

// Whether the item of that name is what this command saved when it was stopped.
bool holds_stopped_run(const Project& project, const std::string& name,
                       const TrainingRequest& request);

}  // namespace gaitsmith::cli
