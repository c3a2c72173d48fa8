// The commands that make and change a project's items, and the one that shows them.
#include <algorithm>
#include <cmath>
#include <exception>
#include <filesystem>
#include <format>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/recorded_gait_import.h"
#include "core/gait/check.h"
#include "core/gait/presets.h"
#include "core/project/examples.h"
#include "core/project/project_file.h"
#include "core/project/project_update.h"
#include "core/robot/robot_file.h"

namespace gaitsmith::cli {
namespace {

std::vector<std::string> names_in(const Settings& settings) {
  std::vector<std::string> names;
  names.reserve(settings.size());
  for (const auto& setting : settings) names.push_back(setting.first);
  return names;
}

void describe_robot(Report& report, const Robot& robot) {
  report.json() = {
      {"robot", robot.name}, {"legs", robot.legs.size()}, {"joints", robot.joints().size()}};
  report.line(robot.name + ", with " + std::to_string(robot.legs.size()) + " legs and " +
              std::to_string(robot.joints().size()) + " joints");
}

void describe_gait(Report& report, const Robot& robot, const Gait& gait) {
  const GaitReport check = check_gait(robot, gait);
  report.add({"stride", "Stride", gait.stride, Unit::metre});
  report.add({"lift", "Lift", gait.lift, Unit::metre});
  report.add({"speed", "Speed", check.speed, Unit::metre_per_second});
  report.add({"shortest_period", "Shortest period", shortest_period(robot, gait), Unit::second});
  report.flag("dynamic", "Dynamic", check.dynamic);
  if (check.margin) report.add({"margin", "Stability margin", *check.margin, Unit::metre});
  std::vector<std::string> problems;
  problems.reserve(check.problems.size());
  for (const Problem& problem : check.problems) problems.push_back(problem.text);
  report.lines("problems", problems);
}

// Any `measures` take the place of the period.
void describe_item(Report& report, const Project& project, const Item& item,
                   const std::vector<Measure>& measures = {}) {
  const Controller& controller = *item.controller;
  report.json() = {{"name", item.name}, {"kind", controller.kind()}};
  report.line(item.name + ": " + find_family(controller.kind())->label);
  const double period = controller.period() > 0 ? controller.period() : NAN;
  if (measures.empty()) report.add({"period", "Period", period, Unit::second});
  for (const Measure& measure : measures) report.add(measure);
  if (const auto* designed = controller.as<DesignedGait>()) {
    describe_gait(report, *project.robot, designed->gait());
  }
  if (!item.training) return;
  report.flag("reached_target", "Reached its target", item.training->summary.reached_target);
  report.flag("stale", "Stale", project.is_stale(item));
  report.sentence("verdict", item.training->summary.verdict);
}

// Changes the project, and then describes the named item.
void change_item(const Arguments& arguments, const std::function<void(Project&)>& change,
                 const std::vector<Measure>& measures = {}) {
  const Project project = update_project(arguments.project, change);
  const Item& changed = project.at(arguments.name);
  for (const Item& item : project.items) {
    if (project.target_of(item) != &changed) continue;
    tell(item.name + ": " +
         (project.is_stale(item) ? "It no longer fits its target; train it again."
                                 : item.training->summary.verdict));
  }
  Report report;
  describe_item(report, project, changed, measures);
  report.print(arguments.json);
}

// `measures` is read after `make` has run.
void add_item(const Arguments& arguments, const std::function<ControllerPtr(const RobotPtr&)>& make,
              const std::vector<Measure>& measures = {}) {
  change_item(
      arguments,
      [&](Project& project) {
        require_free_name(project, arguments);
        project.add(arguments.name, make(project.robot), arguments.force);
      },
      measures);
}

// Applies settings. A number past its range is refused only once the range's end has been tried,
// so that the refusal can name the nearest value that the robot follows.
class Edit {
 public:
  Parameters applied_to(Parameters parameters, const Settings& settings) {
    for (const auto& [name, text] : settings) {
      try {
        parameters.set_text(name, text);
      } catch (const Error&) {
        const Parameter& parameter = parameters.at(name);
        const auto value = parse_number(text);
        if (!value || parameter.whole) throw;
        refusal_ = std::current_exception();
        parameters.set(name, std::clamp(*value, parameter.minimum, parameter.maximum));
        tried_.push_back(std::format("{} {} in place of {}", name,
                                     stored_text(parameter.value, parameter.unit), text));
      }
    }
    return parameters;
  }

  void require_usable(const Controller& edited, const Arguments& arguments) const {
    const std::string tried = tried_.empty() ? "" : ", even with " + list_text(tried_, "and");
    edited.require_usable(arguments.name + tried, names_in(arguments.settings));
    if (refusal_) std::rethrow_exception(refusal_);
  }

 private:
  std::vector<std::string> tried_;
  std::exception_ptr refusal_;
};

std::string value_text(const Parameter& parameter) {
  if (!parameter.choices.empty()) {
    return parameter.choices[static_cast<int>(parameter.value)] + "  (" +
           list_text(parameter.choices) + ")";
  }
  return stored_text(parameter.value, parameter.unit) + "  (" + number_text(parameter.minimum) +
         " to " + number_text(parameter.maximum) + ")";
}

}  // namespace

void require_free_name(const Project& project, const Arguments& arguments) {
  project.require_name(arguments.name, true);
  if (!arguments.force && project.find(arguments.name) != nullptr) {
    throw Error(arguments.name, arguments.project + " already has an item of that name.",
                "Choose another, or replace it with --force.");
  }
}

void new_project(const Arguments& arguments) {
  const RobotPtr robot = built_in_robot(arguments.robot);
  const Project project =
      arguments.scene.empty() ? Project{robot} : example_project(robot, arguments.scene);
  std::error_code unreachable;  // then the save says why
  if (!arguments.force && std::filesystem::exists(arguments.project, unreachable)) {
    throw Error(arguments.project, "It already exists.",
                "Choose another name, or replace it with --force.");
  }
  save_project(project, arguments.project);
  Report report;
  describe_robot(report, *project.robot);
  report.print(arguments.json);
}

void design(const Arguments& arguments) {
  add_item(arguments, [&](const RobotPtr& robot) {
    const Settings& settings = arguments.settings;
    const auto pattern = std::ranges::find(settings, "gait", &Settings::value_type::first);
    const Gait preset =
        preset_gait(*robot, pattern != settings.end() ? pattern->second : pattern_names(*robot)[0]);
    Edit edit;
    Gait gait =
        edit_gait(*robot, preset, edit.applied_to(gait_parameters(*robot, preset), settings));
    if (!std::ranges::contains(names_in(settings), "period"))
      gait.period = easy_period(*robot, gait);
    const auto designed = std::make_shared<DesignedGait>(robot, gait);
    edit.require_usable(*designed, arguments);
    return designed;
  });
}

void import(const Arguments& arguments) {
  std::vector<Measure> measures;
  add_item(
      arguments,
      [&](const RobotPtr& robot) {
        ImportOptions options{.from = arguments.from, .to = arguments.to, .bind = arguments.bind};
        options.reading.rate = arguments.rate;
        if (!arguments.unit.empty()) options.reading.unit = angle_unit_named(arguments.unit);
        const auto imported = import_recording(robot, arguments.file, options);
        std::ranges::for_each(imported.notes, tell);
        measures = imported.measures;
        return imported.controller;
      },
      measures);
}

void add(const Arguments& arguments) { add_item(arguments, find_family(arguments.kind)->make); }

void set(const Arguments& arguments) {
  change_item(arguments, [&](Project& project) {
    const Item& item = project.at(arguments.name);
    // One at a time and in order, since a value may change what the others mean.
    Edit edit;
    ControllerPtr edited = item.controller;
    for (const auto& setting : arguments.settings) {
      edited = edited->with(edit.applied_to(edited->parameters(), {setting}));
    }
    edit.require_usable(*edited, arguments);
    project.update(item.id, edited);
  });
}

void rename(const Arguments& arguments) {
  Arguments renamed = arguments;
  renamed.name = arguments.new_name;
  change_item(renamed, [&](Project& project) {
    project.rename(project.at(arguments.name).id, arguments.new_name);
  });
}

void remove(const Arguments& arguments) {
  update_project(arguments.project,
                 [&](Project& project) { project.remove(project.at(arguments.name).id); });
  Report().print(arguments.json);
}

void show(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  Report report;
  if (arguments.name.empty()) {
    describe_robot(report, *project.robot);
    Json& items = report.json()["items"] = Json::array();
    for (const Item& item : project.items) {
      items.push_back({{"name", item.name}, {"kind", item.controller->kind()}});
      report.row(item.name, find_family(item.controller->kind())->label);
    }
  } else {
    const Item& item = project.at(arguments.name);
    describe_item(report, project, item);
    const Parameters parameters = item.controller->parameters();
    report.json()["parameters"] = parameters.to_json();
    report.line("Parameters, for `set`:");
    for (const Parameter& parameter : parameters) report.row(parameter.name, value_text(parameter));
    Json& inputs = report.json()["inputs"] = Json::array();
    for (const Input& input : item.controller->shape().inputs) {
      if (inputs.empty()) report.line("Inputs, for `simulate --input`:");
      inputs.push_back(input.name);
      report.row(input.name, input.help);
    }
  }
  report.print(arguments.json);
}

}  // namespace gaitsmith::cli
