// Whether a robot can follow a gait, and how well it stands while it does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gait/gait.h"

namespace gaitsmith {

struct Problem {
  enum class Kind { out_of_reach, joint_limit, servo_speed, collision, off_balance };

  Kind kind = Kind::out_of_reach;
  int leg = -1;      // -1 if it is the whole robot's
  double phase = 0;  // of the cycle, where it is worst
  std::string text;  // a sentence that names the leg and the moment, in the window's units
};

struct GaitReport {
  double speed = 0;
  bool dynamic = false;          // under three feet are down at some moment
  std::optional<double> margin;  // least distance of the centre of mass inside the support
  std::vector<Problem> problems;
};

// Takes under a millisecond.
GaitReport check_gait(const Robot& robot, const Gait& gait);

// The shortest period at which no servo is asked to move too fast.
double shortest_period(const Robot& robot, const Gait& gait);

struct Remedy {
  std::string parameter;
  double value = 0;
};

// For each of `parameters` that alone can make the legs and servos follow the gait, the nearest
// value that does. Empty if they follow it already.
std::vector<Remedy> remedies(const Robot& robot, const Gait& gait,
                             const std::vector<std::string>& parameters);

// Throws Error, naming the nearest values that work, unless the legs and servos can follow the
// gait. It looks for those among `suspects` first. Balance is no reason to refuse.
void require_followable(const Robot& robot, const Gait& gait, const std::string& place,
                        const std::vector<std::string>& suspects = {});

}  // namespace gaitsmith
