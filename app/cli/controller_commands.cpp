// The commands that use an item and leave the project as it is.
#include <algorithm>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/analysis/tools.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/controllers/named_values.h"
#include "core/deploy/exporter.h"
#include "core/project/project_file.h"

namespace gaitsmith::cli {
namespace {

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

const Item& usable_item(const Project& project, const std::string& name,
                        const Arguments& arguments) {
  const Item& item = project.at(name);
  item.controller->require_usable(item.name, {});
  if (project.is_stale(item))
    tell(item.name + " was trained for a robot or gait that has since changed.");
  std::error_code absent;
  if (std::filesystem::equivalent(arguments.csv, arguments.project, absent)) {
    throw Error("--csv", arguments.csv + " is the project itself.", "Name another file.");
  }
  return item;
}

double setting_value(const Controller& controller, const std::string& name,
                     const std::string& text) {
  if (const auto value = parse_number(text)) return *value;
  const auto* const named = controller.as<NamedValues>();
  const auto words = named != nullptr ? named->value_names(name) : std::vector<std::string>();
  const auto found = std::ranges::find(words, text);
  if (found != words.end()) return static_cast<double>(found - words.begin());
  if (words.empty()) throw Error(name, "\"" + text + "\" is not a number.", "Write it like 0.5.");
  throw Error(name, "\"" + text + "\" is not one of the choices.", "Use " + list_text(words) + ".");
}

void analyze(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments.name, arguments);
  const AnalysisTool& tool = *find_analysis_tool(arguments.tool);
  const Item* const target = project.target_of(item);
  AnalysisRequest request{
      project.robot, item.controller, target != nullptr ? target->controller : nullptr,
      applied(tool.options(*project.robot, *item.controller), arguments.settings)};
  for (const auto& [name, text] : arguments.holds) {
    if (!tool.takes_holds) throw Error("--hold", tool.name + " does not use it.", "Leave it out.");
    request.holds.emplace_back(name, setting_value(*item.controller, name, text));
  }
  const AnalysisReport result = tool.run(request, {});
  if (!arguments.csv.empty()) write_file(arguments.csv, csv_text(result.table));

  Report report;
  report.line(result.verdict);
  for (const auto& flag : result.flags) report.flag(flag.name, flag.label, flag.value);
  for (const Measure& measure : result.measures) report.add(measure);
  for (const auto& list : result.lists) {
    constexpr std::size_t most_shown = 8;
    std::string text = list.values.empty() ? "none" : "";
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
  const Exporter& exporter = exporter_for(arguments.format);
  const Item none;
  const Item& item =
      exporter.needs_controller ? usable_item(project, arguments.name, arguments) : none;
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
