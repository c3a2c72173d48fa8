#include "app/cli/checkpoint.h"

#include <filesystem>
#include <format>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/training/request_digest.h"

namespace gaitsmith::cli {

namespace fs = std::filesystem;

std::string checkpoint_file(const Arguments& arguments, const TrainingRequest& request) {
  std::string file = arguments.checkpoint;
  if (file.empty()) {
    file = std::format("{}.{:.8}.checkpoint", arguments.project,
                       request_digest(arguments.kind + " " + arguments.name, request));
  }

  std::error_code absent;
  if (fs::equivalent(file, arguments.project, absent)) {
    throw Error("--checkpoint", file + " is the project itself.", "Name another file.");
  }
  const fs::path folder = fs::absolute(file).parent_path();
  if ((fs::exists(file, absent) && !fs::is_regular_file(file, absent)) ||
      !fs::is_directory(folder, absent) || access(folder.c_str(), W_OK) != 0) {
    throw Error(file, "A checkpoint cannot be kept there.",
                "Give --checkpoint a plain file, in a folder that exists and is writable.");
  }
  return file;
}

bool holds_stopped_run(const Project& project, const std::string& name,
                       const TrainingRequest& request) {
  const Item* const item = project.find(name);
  std::error_code absent;
  return item != nullptr && item->training && !item->training->summary.reached_target &&
         item->training->seed == request.seed &&
         item->training->options.to_json() == request.options.to_json() &&
         fs::exists(request.checkpoint, absent);
}

}  // namespace gaitsmith::cli
