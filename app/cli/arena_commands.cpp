#include "app/cli/arena_commands.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <functional>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/project/project_update.h"
#include "core/simulation/arena_file.h"
#include "core/simulation/arena_scenes.h"
#include "core/simulation/arena_trials.h"

namespace gaitsmith::cli {
namespace {

constexpr std::size_t most_seeds_listed = 20;

// As `set` takes them.
std::string values_text(const Parameters& values) {
  std::string text;
  for (const Parameter& value : values) {
    text += std::format("{}{}={}", text.empty() ? "" : " ", value.name, number_text(value.value));
  }
  return text;
}

void describe(Report& report, const ArenaPtr& arena, bool with_sensors) {
  if (!arena) {
    report.json()["objects"] = Json::array();
    return report.line("The project has no arena. Add an object, or load a scene.");
  }
  report.json() = arena_json(*arena);
  for (const ArenaObject& object : arena->objects) {
    report.line(std::format("{:<4}{:<10}{}", object.id, name_of(object.kind),
                            values_text(object_parameters(object))));
  }
  report.line(std::format("{:<14}{}", "start", values_text(pose_parameters(arena->start))));
  if (!with_sensors) return;
  report.line("sensors");
  for (const Parameter& value : arena->sensors) {
    report.row(value.name, stored_text(value.value, value.unit));
  }
}

// `change` returns the id of a new object, or 0.
void change_arena(const Arguments& arguments,
                  const std::function<int(Arena&, const Robot&)>& change) {
  int added = 0;
  const Project changed = update_project(arguments.project, [&](Project& project) {
    Arena arena = editable(project.arena, *project.robot);
    added = change(arena, *project.robot);
    project.arena = std::make_shared<Arena>(std::move(arena));
  });
  Report report;
  describe(report, changed.arena, arguments.name == "sensors");
  if (added != 0) report.json()["id"] = added;
  report.print(arguments.json);
}

int id_from(const std::string& text) {
  int id = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, id) == std::from_chars_result{end, {}}) return id;
  throw Error(text, "It is not an object's id.", "Give one of the numbers that `arena` lists.");
}

std::optional<ArenaTrials::Kind> trial_kind(const std::string& name) {
  const auto found = std::ranges::find(trial_kinds(), name);
  if (found == trial_kinds().end()) return std::nullopt;
  return static_cast<ArenaTrials::Kind>(found - trial_kinds().begin());
}

Table trials_table(const std::vector<ArenaTrial>& results) {
  Table table{{{"seed"}, {"passed"}, {"collisions"}, {"seconds", Unit::second, {}, true}}};
  for (const auto& [seed, passed, collisions, seconds] : results) {
    auto column = table.columns.begin();
    for (const double value : {1.0 * seed, passed ? 1.0 : 0.0, 1.0 * collisions, seconds}) {
      column++->values.push_back(value);
    }
  }
  return table;
}

void list_seeds(Report& report, const char* key, const char* label,
                const std::vector<std::uint32_t>& seeds) {
  report.json()[key] = seeds;
  std::string text;
  for (std::size_t i = 0; i < std::min(seeds.size(), most_seeds_listed); ++i) {
    text += std::format("{}{}", i == 0 ? "" : ", ", seeds[i]);
  }
  if (!seeds.empty()) report.row(label, seeds.size() > most_seeds_listed ? text + ", ..." : text);
}

}  // namespace

void list_arena(const Arguments& arguments) {
  Report report;
  describe(report, load_project(arguments.project).arena, true);
  report.print(arguments.json);
}

void add_to_arena(const Arguments& arguments) {
  change_arena(arguments, [&](Arena& arena, const Robot& robot) {
    ArenaObject object = usual_object(object_kind(arguments.kind), robot);
    object.pose.x = arena_scale(robot);  // clear of a robot at the origin
    return arena.add(with_values(object, applied(object_parameters(object), arguments.settings)));
  });
}

void set_in_arena(const Arguments& arguments) {
  change_arena(arguments, [&](Arena& arena, const Robot& /*robot*/) {
    if (arguments.name == "start") {
      arena.start = pose_from(applied(pose_parameters(arena.start), arguments.settings));
    } else if (arguments.name == "sensors") {
      arena.sensors = applied(arena.sensors, arguments.settings);
    } else {
      const ArenaObject& object = arena.at(id_from(arguments.name));
      arena.update(object.id, applied(object_parameters(object), arguments.settings));
    }
    return 0;
  });
}

void remove_from_arena(const Arguments& arguments) {
  change_arena(arguments, [&](Arena& arena, const Robot& /*robot*/) {
    for (const std::string& id : arguments.names) arena.remove(id_from(id));
    return 0;
  });
}

void clear_arena(const Arguments& arguments) {
  update_project(arguments.project, [](Project& project) { project.arena.reset(); });
  list_arena(arguments);
}

void load_arena(const Arguments& arguments) {
  change_arena(arguments, [&](Arena& arena, const Robot& robot) {
    const auto kind = trial_kind(arguments.scene);
    arena = with_sensors_of(&arena, kind ? trial_arena(*kind, arguments.seed, robot)
                                         : scene_arena(arguments.scene, robot));
    return 0;
  });
}

void arena_trials(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  ControllerPtr controller = usable_item(project, arguments.name, arguments).controller;
  controller = controller->with(applied(controller->parameters(), arguments.settings));
  const ArenaTrials trials{trial_kind(arguments.scene).value_or(ArenaTrials::Kind::random),
                           arguments.seed, arguments.seeds, arguments.physics, arguments.threads};
  const std::vector<ArenaTrial> results =
      run_arena_trials(project.robot, controller, project.arena, trials);
  if (!arguments.csv.empty()) write_file(arguments.csv, csv_text(trials_table(results)));

  std::vector<std::uint32_t> failed;
  std::vector<std::uint32_t> collided;
  double seconds = 0;
  for (const ArenaTrial& trial : results) {
    if (!trial.passed) failed.push_back(trial.seed);
    if (trial.collisions > 0) collided.push_back(trial.seed);
    if (trial.passed) seconds += trial.seconds;
  }
  Report report;
  const auto count = [&](const char* key, const char* label, std::size_t number) {
    report.json()[key] = number;
    report.row(label, std::to_string(number));
  };
  const std::size_t passed = results.size() - failed.size();
  count("trials", "Trials", results.size());
  count("passed", trials.kind == ArenaTrials::Kind::random ? "Stayed at the lamp" : "Got out",
        passed);
  count("collision_free", "Without a collision", results.size() - collided.size());
  if (passed > 0)
    report.add(
        {"mean_seconds", "Mean time to pass", seconds / static_cast<double>(passed), Unit::second});
  list_seeds(report, "failed_seeds", "Seeds that failed", failed);
  list_seeds(report, "collided_seeds", "Seeds that collided", collided);
  report.print(arguments.json);
}

void add_arena_measures(Report& report, const ArenaMeasures& measures) {
  report.json()["collisions"] = measures.collisions;
  report.row("Collisions", std::to_string(measures.collisions));
  if (measures.lamp_distance) {
    report.add({"lamp_distance", "Distance to the lamp", *measures.lamp_distance, Unit::metre});
  }
  report.flag("stopped", "Stopped", measures.stopped_at.has_value());
  if (measures.stopped_at)
    report.add({"stopped_at", "Stopped at", *measures.stopped_at, Unit::second});
  report.flag("at_lamp", "Stopped at the lamp", measures.at_lamp);
  if (measures.stuck_for)
    report.add({"stuck_for", "No headway for", *measures.stuck_for, Unit::second});
}

}  // namespace gaitsmith::cli
