// How much rough ground and how hard a push a controller can take, in physics.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

struct RobustnessOptions {
  int trials = 20;  // at each level
  std::uint32_t seed = 1;
  int levels = 7;              // evenly spaced from nothing to the greatest
  double highest_bump = 0.03;  // m
  double hardest_push = 3;     // times the standard trial's hardest
};

// Each table has three columns: the level (`bump_height` or `push`), then the shares of trials that
// were real walks (`passed`) and that had no fall (`upright`). A slow gait can only be upright.
struct Robustness {
  Table bumps;        // standard trials, but for the height of the bumps
  Table pushes;       // standard trials, but for the size of the pushes
  double passed = 0;  // the same two shares, of standard trials as they are
  double upright = 0;
  int blow_ups = 0;  // among all the trials; they count as falls
};

// The trials run on all the cores of the present oneTBB arena, with the same result on any number.
// `progress` gets the share done, from any thread but one at a time. When it is stopped, the levels
// that are not finished hold NaN.
Robustness robustness(const RobotPtr& robot, const ControllerPtr& controller,
                      const RobustnessOptions& options = {}, const std::stop_token& stop = {},
                      const std::function<void(double)>& progress = {});

}  // namespace gaitsmith
