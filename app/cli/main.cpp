// gaitsmith-cli: declares the commands and their options. docs/command-line.md is its manual.
#include <algorithm>
#include <cstdio>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/cli/arena_commands.h"
#include "app/cli/commands.h"
#include "app/cli/launcher.h"
#include "app/cli/report.h"
#include "core/analysis/tools.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/controllers/designed_gait.h"
#include "core/deploy/exporter.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "core/simulation/arena_scenes.h"
#include "core/simulation/arena_trials.h"
#include "core/simulation/terrain.h"

namespace gaitsmith::cli {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;

template <class List, class Field>
std::vector<std::string> names(const List& list, Field field) {
  std::vector<std::string> found;
  for (const auto& entry : list) {
    if (std::string name = std::invoke(field, entry); !name.empty()) found.push_back(name);
  }
  return found;
}

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", std::string("Gaitsmith ") + version());
    app_.footer("Lengths are in metres, times in seconds and angles in radians.");
    declare_making();
    declare_changing();
    declare_training();
    declare_using();
    declare_arena();
  }

  // Under mpirun, the leader alone says what went wrong and sets the exit status.
  int follow(int count, char** words) {
    try {
      app_.parse(count, words);
      if (action_ == train) share_training(arguments_);
    } catch (const std::exception&) {
      return 0;
    }
    return 0;
  }

  int run(int count, char** words) {
    try {
      app_.parse(count, words);
      if (action_ == nullptr) {
        tell(app_.help());
        return wrong_usage;
      }
      action_(arguments_);
      if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
      tell("The command is done, but its result could not be written to standard output.");
      return failed;
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : wrong_usage;
    } catch (const std::exception& error) {
      tell(error.what());
      return failed;
    }
  }

 private:
  using Action = void (*)(const Arguments&);

  CLI::App& command(const char* name, const char* help, Action action) {
    CLI::App& added = *app_.add_subcommand(name, help);
    added.callback([this, action] { action_ = action; });
    added.add_option("PROJECT", arguments_.project, "The .gaitsmith file.")->required();
    added.add_flag("--json", arguments_.json, "Print the result as one JSON object.");
    return added;
  }

  CLI::App& item_command(const char* name, const char* help, Action action) {
    CLI::App& added = command(name, help, action);
    added.add_option("NAME", arguments_.name, "A gait or controller of the project.")->required();
    return added;
  }

  CLI::App& adding_command(const char* name, const char* help, Action action) {
    CLI::App& added = item_command(name, help, action);
    added.add_flag("--force", arguments_.force, "Replace an item of that name.");
    return added;
  }

  // One option for each parameter, with a line of help for each `owner` that has it. Its range is
  // checked later, against the project's own robot.
  void add_options(CLI::App& to, const Parameters& parameters, const std::string& owner,
                   Settings Arguments::* kept = &Arguments::settings) {
    for (const Parameter& parameter : parameters) {
      std::string flag = "--" + parameter.name;
      std::ranges::replace(flag, '_', '-');
      // A long list is of one controller's signals, and would mislead.
      const bool words = !parameter.choices.empty();
      const std::string choices =
          !words || parameter.choices.size() > 12 ? "" : " (" + list_text(parameter.choices) + ")";
      const std::string help = (owner.empty() ? "" : owner + choices + ": ") + parameter.help;
      if (CLI::Option* const shared = to.get_option_no_throw(flag)) {
        // Owners that say the same share a line.
        std::string text = shared->get_description();
        const std::string_view said = std::string_view(help).substr(owner.size());
        shared->description(text.ends_with(said)
                                ? text.insert(text.size() - said.size(), ", " + owner)
                                : text.append("\n" + help));
        continue;
      }
      const auto keep = [this, kept, name = parameter.name](const std::string& text) {
        (arguments_.*kept).emplace_back(name, text);
      };
      CLI::Option& option = *to.add_option_function<std::string>(flag, keep, help);
      const std::string unit(names_of(parameter.unit).stored);
      option.group("Parameters")->type_name(words ? "WORD" : unit.empty() ? "NUMBER" : unit);
      if (!words) option.check(CLI::Number.description(""));
    }
  }

  CLI::Option* add_assignments(CLI::App& to, const char* name, const char* help,
                               Settings Arguments::* kept = &Arguments::settings) {
    const auto keep = [this, name, kept](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string::npos)
          throw CLI::ValidationError(name, text + " is not NAME=VALUE");
        (arguments_.*kept).emplace_back(text.substr(0, sign), text.substr(sign + 1));
      }
    };
    return to.add_option_function<std::vector<std::string>>(name, keep, help)
        ->type_name("NAME=VALUE");
  }

  void declare_making() {
    CLI::App& create = command("new", "Start a project.", new_project);
    create.add_option("--robot", arguments_.robot, list_text(built_in_robots()) + ".")
        ->capture_default_str();
    create.add_option("--example", arguments_.scene, "With reactive control, in this arena.")
        ->check(CLI::IsMember(names(arena_scenes(), &ArenaScene::name)));
    create.add_flag("--force", arguments_.force, "Replace an existing file.");

    CLI::App& gait = adding_command("design", "Design a gait.", design);
    gait.preparse_callback([this, &gait](std::size_t) {
      const RobotPtr robot = built_in_robot("hexapod");
      Parameters parameters;
      for (const Parameter& parameter : gait_parameters(*robot, preset_gait(*robot, "tripod"))) {
        if (parameter.group != "Legs") parameters.add(parameter);
      }
      add_options(gait, parameters, "");
      gait.get_option("--gait")->description(
          "With six legs, " + list_text(pattern_names(*robot)) + "; with four, " +
          list_text(pattern_names(*built_in_robot("quadruped"))) + ".");
    });

    CLI::App& recording = adding_command("import", "Import a recording of joint angles.", import);
    recording.add_option("FILE", arguments_.file, "A CSV or TSV file.")->required();
    recording.add_option("--rate", arguments_.rate, "Rows a second, if it has no time column.");
    recording.add_option("--unit", arguments_.unit, "Of its angles.")
        ->check(CLI::IsMember({"rad", "deg"}));
    recording.add_option("--from", arguments_.from, "Use it from this time on.");
    recording.add_option("--to", arguments_.to, "Use it up to this time.");
    recording.add_flag("--bind", arguments_.bind,
                       "Drive the joints that its columns are named after.");

    const auto addable = [](const Family& family) {
      return family.make != nullptr ? family.kind : "";
    };
    adding_command("add", "Add a controller with default parameters.", add)
        .add_option("--kind", arguments_.kind, "Its family.")
        ->required()
        ->check(CLI::IsMember(names(families(), addable)));
  }

  void declare_changing() {
    add_assignments(item_command("set", "Change parameters; `show` lists them.", set), "VALUES",
                    "For example period=1.2.")
        ->required();
    item_command("rename", "Rename an item.", rename)
        .add_option("NEW_NAME", arguments_.new_name, "Its new name.")
        ->required();
    item_command("remove", "Delete an item.", remove);
    command("show", "List the items, or one item's parameters and inputs.", show)
        .add_option("NAME", arguments_.name, "A gait or controller of the project.");
  }

  void declare_training() {
    CLI::App& one = adding_command("train", "Train a controller.", train);
    one.add_option("--kind", arguments_.kind, "Its family.")
        ->required()
        ->check(CLI::IsMember(names(trainers(), &Trainer::kind)));
    const auto kinds_that = [](auto Trainer::* can) {
      return list_text(names(trainers(), [&](const Trainer& t) { return t.*can ? t.kind : ""; }),
                       "and");
    };
    one.add_option("--start", arguments_.start,
                   kinds_that(&Trainer::starts_from) + ": Go on from this gait or controller.")
        ->type_name("NAME");
    one.add_option("--checkpoint", arguments_.checkpoint,
                   kinds_that(&Trainer::is_long) +
                       ": Keep the unfinished run in this file, not beside the project.")
        ->type_name("FILE");
    for (const Trainer& trainer : trainers()) add_options(one, trainer.options, trainer.kind);

    CLI::App& many = command("study", "Compare training methods over many seeds.", study);
    arguments_.entrants = {"ehw:paper", "ann:paper"};
    many.add_option("ENTRANTS", arguments_.entrants, "Each is KIND[:METHOD][:OPTION=VALUE]...")
        ->capture_default_str();
    many.add_option("--seeds", arguments_.seeds, "Runs of each entrant.")->capture_default_str();
    many.add_option("--out", arguments_.out, "Save the results as CSV files in this folder.");

    for (CLI::App* either : {&one, &many}) {
      either->add_option("--target", arguments_.target, "The gait or recording to learn.");
      either->add_option("--seed", arguments_.seed, "The same seed gives the same result.")
          ->capture_default_str();
      either->add_option("--threads", arguments_.threads, "By default, one for each core.")
          ->check(CLI::Range(1, 4096));
    }
  }

  void declare_using() {
    CLI::App& walk = item_command("simulate", "Walk the robot, and measure it.", simulate);
    add_assignments(walk, "--input", "Hold an input, as in turn=0.5.")->allow_extra_args(false);
    CLI::Option* const csv =
        walk.add_option("--csv", arguments_.csv, "Write every step to this file.");
    walk.add_flag("--sensors", arguments_.sensors, "Add the arena's sensors to that file.")
        ->needs(csv);
    walk.add_flag("--no-arena", arguments_.no_arena, "Walk on open ground.")->excludes("--sensors");

    CLI::App& several =
        command("compare", "Walk several items, and measure them in one table.", compare);
    several.add_option("NAMES", arguments_.names, "Gaits and controllers of the project.")
        ->required();
    several.add_option("--csv", arguments_.csv, "Write the table to this file.");
    several.add_option("--out", arguments_.out, "Write the table and the paths into this folder.");

    for (CLI::App* either : {&walk, &several}) {
      either->add_option("--seconds", arguments_.seconds, "How long.")->capture_default_str();
      either->add_flag("--physics", arguments_.physics, "With forces, inertia and real servos.");
      add_options(*either, terrain_parameters(), "physics", &Arguments::terrain);
    }
    add_options(walk, push_parameters(), "physics", &Arguments::push);

    CLI::App& inspect = item_command("analyze", "Inspect a controller's dynamics.", analyze);
    std::string tools;
    for (const AnalysisTool& tool : analysis_tools()) tools += tool.name + ": " + tool.help + "\n";
    inspect.add_option("TOOL", arguments_.tool, tools)
        ->required()
        ->check(CLI::IsMember(names(analysis_tools(), &AnalysisTool::name)));
    inspect.add_option("--csv", arguments_.csv, "Write the curves to this file.");
    add_assignments(inspect, "--hold",
                    "hysteresis: Hold an input or a parameter, as in ir_right=1.",
                    &Arguments::holds)
        ->allow_extra_args(false);
    inspect.preparse_callback([this, &inspect](std::size_t) {
      const RobotPtr robot = built_in_robot("hexapod");
      const ControllerPtr example = preset_controller(robot, "tripod");
      for (const AnalysisTool& tool : analysis_tools()) {
        add_options(inspect, tool.options(*robot, *example), tool.name);
      }
    });

    CLI::App& write = command(
        "export", "Write an item as source code or data, or the robot as URDF.", export_item);
    write.add_option("NAME", arguments_.name, "A gait or controller; urdf needs none.");
    write.parse_complete_callback([this] {
      if (arguments_.name.empty() && exporter_for(arguments_.format).needs_controller) {
        throw CLI::RequiredError("NAME");
      }
    });
    write.add_option("--to", arguments_.format, "The format.")
        ->required()
        ->check(CLI::IsMember(names(exporters(), &Exporter::format)));
    write.add_option("--out", arguments_.out, "The folder to write into.")->required();
    write.add_flag("--force", arguments_.force, "Replace source files that no export wrote.");
    write.add_option("--prefix", arguments_.prefix, "Starts the names of symbols.")
        ->capture_default_str();
    for (const Exporter& exporter : exporters())
      add_options(write, exporter.options, exporter.format);
  }

  void declare_arena() {
    CLI::App& arena = command("arena", "List or change the obstacles and lamps.", list_arena);
    arena.require_subcommand(0, 1);
    arena.callback([this] { action_ = action_ != nullptr ? action_ : list_arena; });
    const auto verb = [&](const char* name, const char* help, Action action) -> CLI::App& {
      return *arena.add_subcommand(name, help)->fallthrough()->callback([this, action] {
        action_ = action;
      });
    };
    verb("list", "List the objects, the start and the sensors.", list_arena);
    CLI::App& put = verb("add", "Add an object.", add_to_arena);
    put.add_option("KIND", arguments_.kind)->required()->check(CLI::IsMember(object_kinds()));
    add_assignments(put, "VALUES", "x, y, heading, length, width or diameter.");
    CLI::App& change =
        *verb("set", "Move, turn or resize an object, or change the sensors.", set_in_arena)
             .alias("move");
    change.add_option("WHAT", arguments_.name, "An object's id, start or sensors.")->required();
    add_assignments(change, "VALUES", "For example x=1.5.")->required();
    verb("remove", "Delete objects.", remove_from_arena)
        .add_option("IDS", arguments_.names)
        ->required();
    verb("clear", "Go back to open ground.", clear_arena);
    CLI::App& load =
        verb("load", "Replace the arena by a scene, or by one of the trials'.", load_arena);
    std::vector<std::string> scenes = names(arena_scenes(), &ArenaScene::name);
    scenes.append_range(trial_kinds());
    load.add_option("SCENE", arguments_.scene)->required()->check(CLI::IsMember(scenes));
    load.add_option("--seed", arguments_.seed, "Of random and corner.")->capture_default_str();

    CLI::App& many = item_command("trials", "Run in many random arenas or corners.", arena_trials);
    many.add_option("KIND", arguments_.scene)->required()->check(CLI::IsMember(trial_kinds()));
    many.add_option("--count", arguments_.seeds, "How many.")
        ->capture_default_str()
        ->check(CLI::Range(1, 100'000));
    many.add_option("--seed", arguments_.seed, "Of the first.")->capture_default_str();
    many.add_option("--threads", arguments_.threads, "By default, one for each core.")
        ->check(CLI::Range(1, 4096));
    many.add_flag("--physics", arguments_.physics, "With forces, inertia and real servos.");
    many.add_option("--csv", arguments_.csv, "Write each trial's result to this file.");
    add_assignments(many, "--set", "Change a parameter for these runs alone.")
        ->allow_extra_args(false);
  }

  CLI::App app_{"Takes a legged robot to a walking controller.", "gaitsmith-cli"};
  Arguments arguments_;
  Action action_ = nullptr;
};

}  // namespace
}  // namespace gaitsmith::cli

int main(int count, char** words) {
  gaitsmith::cli::unbind_cores();
  gaitsmith::cli::CommandLine line;
  return gaitsmith::cli::is_follower() ? line.follow(count, words) : line.run(count, words);
}
