// What each command does, apart from how its arguments are parsed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/project/project.h"

namespace gaitsmith::cli {

// Names of parameters, with their values as typed.
using Settings = std::vector<std::pair<std::string, std::string>>;

// Each command reads those that it declares.
struct Arguments {
  std::string project;
  std::string name;
  std::string new_name;
  std::string robot = "hexapod";
  std::string kind;
  std::string target;
  std::string start;
  std::string checkpoint;
  std::string tool;
  std::string file;
  std::string unit;
  std::string format;
  std::string out;
  std::string prefix = "gait";
  std::string csv;
  std::string scene;
  std::vector<std::string> entrants;
  std::vector<std::string> names;
  Settings settings;
  Settings holds, terrain, push;
  std::optional<double> rate, from, to;
  double seconds = 10;
  std::uint32_t seed = 1;
  int seeds = 100;
  int threads = 0;
  bool bind = false;
  bool physics = false;
  bool sensors = false;
  bool no_arena = false;
  bool force = false;
  bool json = false;
};

void new_project(const Arguments& arguments);
void design(const Arguments& arguments);
void import(const Arguments& arguments);
void add(const Arguments& arguments);
void set(const Arguments& arguments);
void rename(const Arguments& arguments);
void remove(const Arguments& arguments);
void show(const Arguments& arguments);

void train(const Arguments& arguments);
void share_training(const Arguments& arguments);  // what `train` is on a follower of mpirun
void study(const Arguments& arguments);

Parameters push_parameters();
void simulate(const Arguments& arguments);
void compare(const Arguments& arguments);
void analyze(const Arguments& arguments);
void export_item(const Arguments& arguments);

// Throws Error if the robot could not follow the item, or if --csv names the project's own file.
const Item& usable_item(const Project& project, const std::string& name,
                        const Arguments& arguments);

// The value that `text` spells for that input or parameter: a number, or one of the input's names.
double setting_value(const Controller& controller, const std::string& name,
                     const std::string& text);

// Throws Error if the name is taken and --force is not given.
void require_free_name(const Project& project, const Arguments& arguments);

inline Parameters applied(Parameters parameters, const Settings& settings) {
  for (const auto& [name, text] : settings) parameters.set_text(name, text);
  return parameters;
}

}  // namespace gaitsmith::cli
