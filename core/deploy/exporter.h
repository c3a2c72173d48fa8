// Exporters turn a controller into files.
#pragma once

#include <string>
#include <vector>

#include "core/controllers/controller.h"

namespace gaitsmith {

struct ExportRequest {
  RobotPtr robot;
  ControllerPtr controller;
  std::string name;  // the item's, as the user typed it
  std::string prefix = "gait";
  Parameters options;  // the exporter's, with the user's values
};

struct ExportedFile {
  std::string path;  // inside the output folder
  std::string content;
};

struct Exporter {
  std::string format;     // "cpp"
  std::string label;      // "C++"
  std::string help;       // one sentence
  std::string next_step;  // what to do with the files; may be empty
  bool uses_prefix = true;
  bool needs_controller = true;  // false if it writes the robot alone
  Parameters options;
  // Why it cannot export that controller; empty if it can. May be null.
  std::string (*obstacle)(const Controller&) = nullptr;
  std::vector<ExportedFile> (*generate)(const ExportRequest&) = nullptr;
};

const std::vector<Exporter>& exporters();

// Throws Error on an unknown format.
const Exporter& exporter_for(const std::string& format);

// Throws Error on a bad prefix, an obstacle, or a controller that is not usable.
std::vector<ExportedFile> generate_export(const Exporter& exporter, const ExportRequest& request);

// Makes the folder if it is missing.
void write_export(const std::vector<ExportedFile>& files, const std::string& folder);

}  // namespace gaitsmith
