// The commands that use an item and leave the project as it is.
#include <cmath>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/analysis/tools.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/deploy/exporter.h"
#include "core/project/project_file.h"
#include "core/simulation/walk.h"

namespace gaitsmith::cli {
namespace {

constexpr double longest_run = 86'400;  // s
constexpr double most_cells = 5e7;      // of a CSV file

const Item& usable_item(const Project& project, const Arguments& arguments) {
  const Item& item = project.at(arguments.name);
  item.controller->require_usable(item.name, {});
  if (project.is_stale(item))
    tell(item.name + " was trained for a robot or gait that has since changed.");
  std::error_code absent;
  if (std::filesystem::equivalent(arguments.csv, arguments.project, absent)) {
    throw Error("--csv", arguments.csv + " is the project itself.", "Name another file.");
  }
  return item;
}

void require_duration(const Arguments& arguments, const Shape& shape) {
  const auto columns = static_cast<double>(shape.outputs.size() + 7);
  const double most = arguments.csv.empty()
                          ? longest_run
                          : std::min(longest_run, std::floor(most_cells / columns * shape.step));
  if (arguments.seconds > 0 && arguments.seconds <= most) return;
  throw Error("--seconds", number_text(arguments.seconds) + " is not possible.",
              "Give a time above 0 and up to " + stored_text(most, Unit::second) + ".");
}

// Firmware may well have a gait.cpp or a controller.h of its own. The source files of an export
// all name Gaitsmith.
void require_replaceable(const std::string& path, const std::string& content) {
  const auto is_ours = [](const std::string& text) {
    return text.contains("Gaitsmith") || text.contains("GAITSMITH");
  };
  std::error_code absent;
  if (!is_ours(content) || !std::filesystem::is_regular_file(path, absent)) return;
  if (const std::string old = read_text(path, 1 << 28); old.empty() || is_ours(old)) return;
  throw Error(path, "It is in the way, and is not part of an earlier export.",
              "Export into another folder, or replace it with --force.");
}

}  // namespace

void simulate(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments);
  require_duration(arguments, item.controller->shape());
  Run run(project.robot, item.controller);
  for (const auto& [name, text] : arguments.settings) {
    const auto value = parse_number(text);
    if (!value) throw Error(name, "\"" + text + "\" is not a number.", "Write it like 0.5.");
    run.set_input(name, *value);
  }
  if (!drives(*item.controller, *project.robot)) {
    tell(item.name +
         " drives none of the robot's joints, so the robot stands. To walk on a "
         "recording, import it with --bind.");
  }

  const Walk result = walk(run, arguments.seconds, !arguments.csv.empty());
  if (!arguments.csv.empty()) write_file(arguments.csv, csv_text(result.log));
  Report report;
  report.add({"seconds", "Time", run.frame().time, Unit::second});
  report.add({"distance", "Distance", result.distance, Unit::metre});
  report.add({"drift", "Drift", result.drift, Unit::metre});
  report.add({"heading", "Heading", result.heading, Unit::radian});
  report.add({"speed", "Speed", result.distance / run.frame().time, Unit::metre_per_second});
  if (result.least_margin)
    report.add({"margin", "Least stability margin", *result.least_margin, Unit::metre});
  report.flag("fell", "Fell", result.fell);
  report.print(arguments.json);
}

void analyze(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments);
  const AnalysisTool& tool = *find_analysis_tool(arguments.tool);
  const Item* const target = project.target_of(item);
  const AnalysisReport result =
      tool.run({project.robot, item.controller, target != nullptr ? target->controller : nullptr,
                applied(tool.options(*project.robot, *item.controller), arguments.settings)},
               {});
  if (!arguments.csv.empty()) write_file(arguments.csv, csv_text(result.table));

  Report report;
  report.line(result.verdict);
  for (const auto& flag : result.flags) report.flag(flag.name, flag.label, flag.value);
  for (const Measure& measure : result.measures) report.add(measure);
  for (const auto& list : result.lists) {
    constexpr std::size_t most_shown = 8;
    std::string text;
    for (std::size_t i = 0; i < std::min(list.values.size(), most_shown); ++i) {
      text += stored_text(list.values[i], list.unit) + "  ";
    }
    report.row(list.label, text + (list.values.size() > most_shown ? "..." : ""));
  }
  report.json() = report_json(result);
  report.print(arguments.json);
}

void export_item(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments);
  const Exporter& exporter = exporter_for(arguments.format);
  const std::vector<ExportedFile> files =
      generate_export(exporter, {project.robot, item.controller, item.name, arguments.prefix,
                                 applied(exporter.options, arguments.settings)});
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const ExportedFile& file : files) {
    paths.push_back(std::filesystem::path(arguments.out) / file.path);
    if (!arguments.force) require_replaceable(paths.back(), file.content);
  }
  write_export(files, arguments.out);
  if (item.training && !item.training->summary.reached_target) {
    tell(item.name + ": " + item.training->summary.verdict);
  }

  Report report;
  report.lines("files", paths);
  report.print(arguments.json);
}

}  // namespace gaitsmith::cli
