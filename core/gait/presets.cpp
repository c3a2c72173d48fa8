#include "core/gait/presets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/gait/check.h"
#include "core/robot/stance.h"

namespace gaitsmith {
namespace {

// Steps run from the back to the front, `row_lag` apart, and the right side follows the left.
struct Pattern {
  const char* name;
  bool four_legs;
  double row_lag;
  double side_lag;
  double duty;
};

constexpr std::array patterns{Pattern{"tripod", false, 1.0 / 2, 1.0 / 2, 1.0 / 2},
                              Pattern{"tetrapod", false, 1.0 / 3, 1.0 / 3, 2.0 / 3},
                              Pattern{"ripple", false, 1.0 / 3, 1.0 / 2, 2.0 / 3},
                              Pattern{"wave", false, 1.0 / 6, 1.0 / 2, 5.0 / 6},
                              Pattern{"trot", true, 1.0 / 2, 1.0 / 2, 1.0 / 2},
                              Pattern{"walk", true, 1.0 / 4, 1.0 / 2, 5.0 / 6},
                              Pattern{"pace", true, 0, 1.0 / 2, 1.0 / 2},
                              Pattern{"bound", true, 1.0 / 2, 0, 1.0 / 2}};

double to_millimetres(double length) { return std::round(length * 1000) / 1000 + 0.0; }

}  // namespace

std::vector<std::string> pattern_names(const Robot& robot) {
  std::vector<std::string> names;
  for (const Pattern& pattern : patterns) {
    if (pattern.four_legs == (robot.legs.size() == 4)) names.emplace_back(pattern.name);
  }
  return names;
}

std::vector<Footfall> pattern_footfalls(const Robot& robot, const std::string& pattern) {
  if (!std::ranges::contains(pattern_names(robot), pattern)) {
    throw Error(pattern, std::format("There is no such gait for {} legs.", robot.legs.size()),
                "Use " + list_text(pattern_names(robot)) + ".");
  }
  const Pattern& lags = *std::ranges::find(patterns, pattern, &Pattern::name);
  const auto count = static_cast<int>(robot.legs.size());
  std::vector<Footfall> footfalls;
  footfalls.reserve(count);
  for (int leg = 0; leg < count; ++leg) {
    const int rows_behind = (count + 1) / 2 - 1 - robot.row_of(leg);
    const double lag = rows_behind * lags.row_lag + (robot.legs[leg].is_left() ? 0 : lags.side_lag);
    footfalls.push_back({lag - std::floor(lag), lags.duty});
  }
  return footfalls;
}

std::string pattern_of(const Robot& robot, const Gait& gait) {
  const auto same = [](const Footfall& a, const Footfall& b) {
    return std::abs(std::remainder(a.phase - b.phase, 1.0)) + std::abs(a.duty - b.duty) < 1e-6;
  };
  for (const std::string& name : pattern_names(robot)) {
    if (std::ranges::equal(pattern_footfalls(robot, name), gait.footfalls, same)) return name;
  }
  return {};
}

Gait preset_gait(const Robot& robot, const std::string& pattern) {
  const Stance stance = standing_stance(robot);
  const double reach = std::ranges::min(robot.legs, {}, &Leg::length).length();
  double middle = 0;
  for (const Vector3& foot : stance.feet)
    middle += foot[0] / static_cast<double>(robot.legs.size());
  Gait gait{.footfalls = pattern_footfalls(robot, pattern),
            .period = 1,
            .stride = to_millimetres(0.4 * reach),
            .lift = to_millimetres(0.1 * reach),
            .body_height = to_millimetres(stance.height),
            .stance_width = to_millimetres(stance.width),
            .foot_shift = to_millimetres(stance.centre_of_mass[0] - middle)};
  gait.period = easy_period(robot, gait);
  return gait;
}

double easy_period(const Robot& robot, const Gait& gait) {
  const double stroll = 0.42 * robot.body_length();  // m/s
  const double period = std::max({0.5, gait.stride / stroll, 1.25 * shortest_period(robot, gait)});
  return std::min(std::ceil(period * 10) / 10, gait_parameters(robot, gait).at("period").maximum);
}

}  // namespace gaitsmith
