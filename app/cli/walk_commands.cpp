// The commands that walk the robot.
#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "app/cli/arena_commands.h"
#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/analysis/comparison.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/project/project_file.h"
#include "core/simulation/arena_log.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/terrain.h"
#include "core/simulation/walk.h"

namespace gaitsmith::cli {
namespace {

constexpr double longest_run = 86'400;  // s
constexpr double most_cells = 5e7;      // of a CSV file

void require_duration(double seconds, double most) {
  if (seconds > 0 && seconds <= most) return;
  throw Error("--seconds", number_text(seconds) + " is not possible.",
              "Give a time above 0 and up to " + stored_text(most, Unit::second) + ".");
}

// An option that would be ignored is refused.
void require_use(const Settings& settings, std::string name, bool used, const char* needed) {
  if (used || !std::ranges::contains(settings, name, &Settings::value_type::first)) return;
  std::ranges::replace(name, '_', '-');
  throw Error("--" + name, "It would have no effect.", std::string("Add ") + needed + ".");
}

World world_of(const Arguments& arguments) {
  using Kind = Terrain::Kind;
  const Settings& given = arguments.terrain;
  const Terrain terrain = terrain_from(applied(terrain_parameters(), given));
  const bool bumps = terrain.kind == Kind::bumps;
  require_use(given, "terrain", arguments.physics || terrain.kind == Kind::flat, "--physics");
  require_use(given, "height", bumps || terrain.kind == Kind::steps, "--terrain bumps or steps");
  require_use(given, "slope", terrain.kind == Kind::slope, "--terrain slope");
  require_use(given, "seed", bumps, "--terrain bumps");
  return {arguments.physics, terrain};
}

Knock knock_of(const Arguments& arguments) {
  const Parameters push = applied(push_parameters(), arguments.push);
  const bool pushes = push["push"] != 0 || push["push_forward"] != 0;
  for (const char* name : {"push", "push_forward"})
    require_use(arguments.push, name, arguments.physics, "--physics");
  for (const char* name : {"push_at", "push_for"})
    require_use(arguments.push, name, pushes, "--push");
  if (pushes && push["push_at"] >= arguments.seconds) {
    throw Error("--push-at", "The run ends before the push.", "Push sooner, or add --seconds.");
  }
  return {{push["push_forward"], push["push"], 0}, push["push_at"], push["push_for"]};
}

void tell_if_idle(const Item& item, const Robot& robot) {
  if (drives(*item.controller, robot)) return;
  tell(item.name +
       " drives none of the robot's joints, so the robot stands. To walk on a "
       "recording, import it with --bind.");
}

void add_walk(Report& report, const std::string& name, const WalkMeasures& measures) {
  for (const Measure& measure : measure_list(measures)) report.add(measure);
  if (!measures.least_margin) report.json().erase("margin");
  report.flag("fell", "Fell", measures.fell);
  if (measures.physics) report.json()["blew_up"] = measures.blew_up;
  if (measures.blew_up) {
    tell(name + ": " + walk_faults(measures).front() +
         ". That counts as a fall, with no distance.");
  }
}

}  // namespace

Parameters push_parameters() {
  return {
      {"push", "Push", "A force on the body, to the left if positive.", Unit::newton, -1e5, 1e5},
      {"push_forward", "Forwards", "The same, forwards.", Unit::newton, -1e5, 1e5},
      {"push_at", "Start", "When the push starts; at 2 s by default.", Unit::second, 0, longest_run,
       2},
      {"push_for", "Length", "How long it lasts; 0.1 s by default.", Unit::second, 1e-6,
       longest_run, 0.1}};
}

void simulate(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  const Item& item = usable_item(project, arguments.name, arguments);
  const Shape& shape = item.controller->shape();
  const auto columns =
      static_cast<double>(shape.outputs.size() + 7 + (arguments.sensors ? ArenaLog::columns : 0));
  require_duration(arguments.seconds,
                   arguments.csv.empty()
                       ? longest_run
                       : std::min(longest_run, std::floor(most_cells / columns * shape.step)));
  const Knock knock = knock_of(arguments);
  World world = world_of(arguments);
  if (!arguments.no_arena) world.arena = project.arena;
  if (arguments.sensors && !world.arena) {
    throw Error("--sensors", "The project has no arena.", "Make one with the arena command.");
  }
  Run run(project.robot, item.controller, world);
  if (auto* const body = dynamic_cast<PhysicsBody*>(&run.body())) body->knock(knock);
  for (const auto& [name, text] : arguments.settings) {
    run.set_input(name, setting_value(*item.controller, name, text));
  }
  tell_if_idle(item, *project.robot);

  ArenaMeter meter(*project.robot);
  ArenaLog sensed;
  Walk result = walk(run, arguments.seconds, !arguments.csv.empty(), [&](const Frame& frame) {
    if (world.arena) meter.add(frame);
    if (arguments.sensors) sensed.add(frame);
  });
  if (arguments.sensors) result.log.columns.append_range(sensed.table().columns);
  if (!arguments.csv.empty()) write_file(arguments.csv, csv_text(result.log));
  Report report;
  add_walk(report, item.name, result);
  if (world.arena) add_arena_measures(report, meter.measures(*world.arena));
  report.print(arguments.json);
}

void compare(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  std::vector<Walker> walkers;
  for (const std::string& name : arguments.names) {
    const Item& item = usable_item(project, name, arguments);
    tell_if_idle(item, *project.robot);
    walkers.push_back({item.name, item.controller});
  }
  require_duration(arguments.seconds, longest_run);
  const std::vector<ComparedWalk> walks =
      compare_walks(project.robot, walkers, world_of(arguments), arguments.seconds);
  if (!arguments.csv.empty()) write_file(arguments.csv, comparison_csv(walks));
  if (!arguments.out.empty()) {
    make_folder(arguments.out);
    write_file(arguments.out + "/measures.csv", comparison_csv(walks));
    write_file(arguments.out + "/paths.csv", paths_csv(walks));
  }

  Report report;
  std::vector<TextRow> rows{{""}};
  for (const Measure& measure : measure_list(walks.front().measures))
    rows.push_back({measure.label});
  for (const ComparedWalk& walk : walks) {
    Report one;
    one.json()["name"] = walk.name;
    add_walk(one, walk.name, walk.measures);
    report.json()["walks"].push_back(one.json());
    auto row = rows.begin();
    row->push_back(walk.name);
    for (const Measure& measure : measure_list(walk.measures)) {
      (++row)->push_back(std::isfinite(measure.value) ? measure_text(measure) : "-");
    }
  }
  std::string table = aligned_text(rows);
  table.pop_back();
  report.line(table);
  report.print(arguments.json);
}

}  // namespace gaitsmith::cli
