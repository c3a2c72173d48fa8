// The analyses by name, each with its options and one form of report. `gaitsmith-cli analyze` is
// made from this list.
#pragma once

#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/base/parameters.h"
#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

struct AnalysisRequest {
  RobotPtr robot;
  ControllerPtr controller;
  ControllerPtr target;  // the CycleSource that it was trained on, or null
  Parameters options;    // the tool's, with the user's values
  std::vector<std::pair<std::string, double>> holds;  // inputs and parameters, if it takes them
};

struct AnalysisReport {
  struct Flag {
    std::string name;
    std::string label;
    bool value = false;
  };
  struct List {
    std::string name;
    std::string label;
    std::vector<double> values;
    Unit unit = Unit::none;
  };

  std::string verdict;  // a sentence or two
  std::vector<Flag> flags;
  std::vector<Measure> measures;
  std::vector<List> lists;
  Table table;  // the curves behind the figures, for a plot or a CSV file
};

// `verdict`, and each flag, measure and list under its name. The table is left out.
Json report_json(const AnalysisReport& report);

struct AnalysisTool {
  std::string name;  // "kick"
  std::string help;  // one sentence
  // Their names are the same for every robot and controller; choices, ranges and defaults are not.
  Parameters (*options)(const Robot& robot, const Controller& controller) = nullptr;
  // Throws Error, saying why, if the tool does not apply to that controller.
  AnalysisReport (*run)(const AnalysisRequest& request, const std::stop_token& stop) = nullptr;
  bool takes_holds = false;
};

const std::vector<AnalysisTool>& analysis_tools();

// Null if there is no such tool.
const AnalysisTool* find_analysis_tool(const std::string& name);

}  // namespace gaitsmith
