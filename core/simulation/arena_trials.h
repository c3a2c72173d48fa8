// Many runs of a controller, each in an arena of its own seed.
#pragma once

#include <cstdint>
#include <vector>

#include "core/simulation/arena.h"
#include "core/simulation/run.h"

namespace gaitsmith {

struct ArenaTrials {
  // In random_arena it must stop at the lamp within 300 s, and then stay stopped for 30 s. In
  // corner_arena it must be 2 m from the apex within 120 s.
  enum class Kind { random, corner };

  Kind kind = Kind::random;
  std::uint32_t first_seed = 1;
  int count = 100;
  bool physics = false;
  int threads = 0;  // 0 for one on each core; the results do not depend on it
};

struct ArenaTrial {
  std::uint32_t seed = 0;
  bool passed = false;
  int collisions = 0;
  double seconds = 0;  // until it stopped or was out; or else all that it had
};

// "random" and "corner", in the order of the kinds.
const std::vector<std::string>& trial_kinds();

Arena trial_arena(ArenaTrials::Kind kind, std::uint32_t seed, const Robot& robot);

// Each arena takes the sensors of `own`, if that is not null.
std::vector<ArenaTrial> run_arena_trials(const RobotPtr& robot, const ControllerPtr& controller,
                                         const ArenaPtr& own, const ArenaTrials& trials);

}  // namespace gaitsmith
