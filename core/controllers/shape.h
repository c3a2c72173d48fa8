// The signals of a controller. Plots, analyses and exporters are written against these alone.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/unit.h"
#include "core/robot/robot.h"

namespace gaitsmith {

inline constexpr double longest_step = 0.02;  // s; a walker steps at least this often

struct Input {
  enum class Role { command, sensor };

  std::string name;
  std::string help;
  Unit unit = Unit::none;
  Role role = Role::command;
  float minimum = -1;
  float maximum = 1;
  float usual = 0;  // walk straight ahead, sense nothing
};

struct State {
  enum class Role { dynamic, phase, discrete, output_stage };

  std::string name;
  Unit unit = Unit::none;
  Role role = Role::dynamic;
  float start = 0;     // after a reset
  std::string output;  // the output that it chiefly serves, if any; this ties it to a leg
};

struct Output {
  enum class Role { joint, command, estimate };
  static constexpr float unlimited = std::numeric_limits<float>::max();

  std::string name;
  Unit unit = Unit::radian;
  Role role = Role::joint;
  float minimum = 0;
  float maximum = 0;
  float rest = 0;           // where the robot is before the first step
  float speed = unlimited;  // the servo's, per second

  bool operator==(const Output&) const = default;
};

struct Shape {
  std::vector<Input> inputs;
  std::vector<State> states;
  std::vector<Output> outputs;
  double step = 0;       // s
  double fade_time = 0;  // s from the resting pose to the full motion, after a reset
};

// The place of the signal with that name, or -1.
template <class Signal>
int index_of(const std::vector<Signal>& signals, std::string_view name) {
  for (std::size_t i = 0; i < signals.size(); ++i) {
    if (signals[i].name == name) return static_cast<int>(i);
  }
  return -1;
}

// `forward`, `sideways` or `turn`, which mean the same in every family.
Input command_input(std::string_view name);

// One output for each of the robot's joints, with its range, standing angle and servo speed.
std::vector<Output> joint_outputs(const Robot& robot);

// The fewest equal steps into which a period divides, none of them longer than `longest`.
int steps_in(double period, double longest = longest_step);

// Joint outputs in a project file.
Json outputs_json(const std::vector<Output>& outputs);
std::vector<Output> read_outputs(const JsonNode& node);

}  // namespace gaitsmith
