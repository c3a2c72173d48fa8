#include "core/gait/gait.h"

#include <algorithm>
#include <array>

#include "core/gait/presets.h"
#include "core/robot/stance.h"
#include "core/runtime/designed_gait.h"

namespace gaitsmith {
namespace {

constexpr double least_duty = 0.2;
constexpr double most_duty = 0.95;
constexpr const char* custom = "custom";

using Field = std::pair<const char*, double Gait::*>;
constexpr std::array fields{Field{"period", &Gait::period},
                            Field{"stride", &Gait::stride},
                            Field{"lift", &Gait::lift},
                            Field{"body_height", &Gait::body_height},
                            Field{"stance_width", &Gait::stance_width},
                            Field{"foot_shift", &Gait::foot_shift},
                            Field{"peak", &Gait::peak},
                            Field{"fullness", &Gait::fullness}};

Parameter pattern_parameter(const Robot& robot, const Gait& gait) {
  std::vector<std::string> names = pattern_names(robot);
  const auto index = std::ranges::find(names, pattern_of(robot, gait)) - names.begin();
  if (index == std::ssize(names)) names.emplace_back(custom);
  Parameter pattern =
      Parameter::choice("gait", "Pattern", "The order in which the feet land.", names);
  pattern.value = static_cast<double>(index);
  return pattern;
}

}  // namespace

Parameters gait_parameters(const Robot& robot, const Gait& gait) {
  const double reach = std::ranges::max(robot.legs, {}, &Leg::length).length();
  const double width = standing_stance(robot).width;
  double duty = 0;
  for (const Footfall& footfall : gait.footfalls) duty += footfall.duty;
  duty = std::clamp(duty / static_cast<double>(gait.footfalls.size()), least_duty, most_duty);

  Parameters parameters{
      pattern_parameter(robot, gait),
      {"period", "Period", "How long one cycle of all the legs takes.", Unit::second, 0.05, 10,
       gait.period},
      {"stride", "Stride", "How far the body moves in one cycle.", Unit::metre, 0, 3 * reach,
       gait.stride},
      {"lift", "Lift", "How high a foot rises.", Unit::metre, 0, reach, gait.lift},
      {"duty", "Duty factor", "The share of the cycle that every foot is down.", Unit::share,
       least_duty, most_duty, duty},
      {"body_height", "Body height", "From the ground to the middle of the body.", Unit::metre, 0,
       1.25 * reach, gait.body_height}};
  if (!has_planar_legs(robot)) {
    parameters.add({"stance_width", "Stance width", "From the left feet to the right feet.",
                    Unit::metre, std::max(0.0, width - reach), width + reach, gait.stance_width});
  }
  const auto add_to = [&](const char* group, Parameter parameter) {
    parameter.group = group;
    parameters.add(std::move(parameter));
  };
  add_to("Foot path", {"foot_shift", "Foot shift", "Moves every foot's path forwards.", Unit::metre,
                       -reach / 2, reach / 2, gait.foot_shift});
  add_to("Foot path", {"peak", "Peak", "When in its swing a foot is highest.", Unit::share, 0.25,
                       0.75, gait.peak});
  add_to("Foot path", {"fullness", "Fullness", "From a pointed swing to a flat-topped one.",
                       Unit::share, 0, 1, gait.fullness});
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    const std::string& name = robot.legs[leg].name;
    add_to("Legs", {name + "_phase", name + " phase", "When in the cycle this foot lands.",
                    Unit::share, 0, 1, gait.footfalls[leg].phase});
    add_to("Legs",
           {name + "_duty", name + " duty", "The share of the cycle that this foot is down.",
            Unit::share, least_duty, most_duty, gait.footfalls[leg].duty});
  }
  return parameters;
}

Gait edit_gait(const Robot& robot, const Gait& gait, const Parameters& edited) {
  const Parameters before = gait_parameters(robot, gait);
  const auto changed = [&](const std::string& name) {
    return edited.has(name) && edited[name] != before[name];
  };
  Gait next = gait;
  for (const auto& [name, field] : fields) {
    if (changed(name)) next.*field = edited[name];
  }
  // The general comes first, so that the particular overrides it.
  if (changed("gait") && edited.choice("gait") != custom) {
    next.footfalls = pattern_footfalls(robot, edited.choice("gait"));
  }
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    const std::string& name = robot.legs[leg].name;
    Footfall& footfall = next.footfalls[leg];
    if (changed("duty")) footfall.duty = edited["duty"];
    if (changed(name + "_duty")) footfall.duty = edited[name + "_duty"];
    if (changed(name + "_phase")) footfall.phase = edited[name + "_phase"];
  }
  return next;
}

FootOffset foot_offset(const Gait& gait, int leg, double since_landing) {
  const auto point = runtime::path_point(runtime::wrap(since_landing), gait.footfalls[leg].duty,
                                         gait.peak, gait.fullness);
  return {point.sweep * gait.stride, point.height * gait.lift};
}

}  // namespace gaitsmith
