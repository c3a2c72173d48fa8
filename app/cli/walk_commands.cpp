// The commands that walk the robot.
#include <cmath>

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/simulation/walk.h"

namespace gaitsmith::cli {
namespace {

constexpr double longest_run = 86'400;  // s
constexpr double most_cells = 5e7;      // of a CSV file

void require_duration(const Arguments& arguments, const Shape& shape) {
  const auto columns = static_cast<double>(shape.outputs.size() + 7);
  const double most = arguments.csv.empty()
                          ? longest_run
                          : std::min(longest_run, std::floor(most_cells / columns * shape.step));
  if (arguments.seconds > 0 && arguments.seconds <= most) return;
  throw Error("--seconds", number_text(arguments.seconds) + " is not possible.",
              "Give a time above 0 and up to " + stored_text(most, Unit::second) + ".");
}

}  // namespace

void simulate(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments.name, arguments);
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

}  // namespace gaitsmith::cli
