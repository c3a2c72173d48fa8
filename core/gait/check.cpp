#include "core/gait/check.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <Eigen/Geometry>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/gait/gait_table.h"
#include "core/robot/gravity.h"
#include "core/robot/stance.h"

namespace gaitsmith {
namespace {

constexpr int samples = 360;

Sweep straight_sweep(const Robot& robot, const Gait& gait) {
  return sweep_cycle(robot, gait_table(robot, gait), straight_motion(gait), samples);
}

std::vector<Problem> leg_problems(const Robot& robot, const Gait& gait) {
  return leg_problems(robot, straight_sweep(robot, gait), gait.period);
}

std::vector<int> feet_down(const Gait& gait, double phase) {
  std::vector<int> down;
  for (int leg = 0; leg < std::ssize(gait.footfalls); ++leg) {
    const Footfall& footfall = gait.footfalls[leg];
    if (runtime::wrap(phase - footfall.phase) < footfall.duty) down.push_back(leg);
  }
  return down;
}

Stance stance_in(const Robot& robot, const Sweep& sweep, double phase) {
  std::vector<float> angles;
  angles.reserve(sweep.angles.size());
  for (const auto& joint : sweep.angles) {
    angles.push_back(static_cast<float>(joint[std::lround(phase * samples) % samples]));
  }
  return stance_at(robot, angles);
}

// Two feet carry a trot, since the line between them passes under the centre of mass. If it passes
// well to one side, the body topples about it, and the swinging feet must rise faster than that.
void check_toppling(const Robot& robot, const Gait& gait, const Sweep& sweep, GaitReport& report) {
  for (int leg = 0; leg < std::ssize(gait.footfalls); ++leg) {
    const double half_swing = (1 - gait.footfalls[leg].duty) / 2;
    const double phase = runtime::wrap(gait.footfalls[leg].phase - half_swing);
    const std::vector<int> down = feet_down(gait, phase);
    if (down.size() != 2) continue;
    const Stance stance = stance_in(robot, sweep, phase);
    const auto flat = [](const Vector3& point) { return Eigen::Vector2d(point[0], point[1]); };
    const auto line = Eigen::Hyperplane<double, 2>::Through(flat(stance.feet[down[0]]),
                                                            flat(stance.feet[down[1]]));
    const double arm = line.signedDistance(flat(stance.centre_of_mass));
    const double turning = gravity * arm / (arm * arm + gait.body_height * gait.body_height);
    const double time = half_swing * gait.period;
    const double drop = line.signedDistance(flat(stance.feet[leg])) * turning * time * time / 2;
    if (std::abs(arm) < 0.1 * robot.body_length() || drop <= gait.lift) continue;
    report.problems.push_back(
        {Problem::Kind::off_balance, leg, phase,
         std::format("Leg {}, at {:.0f}% of the cycle: the centre of mass is {} beside the two "
                     "feet that are down, so a real robot topples onto this foot and drags it.",
                     robot.legs[leg].name, 100 * phase, shown_text(std::abs(arm), Unit::metre))});
    return;
  }
}

// The margin is least just before or after a foot lands or lifts, so only those moments count.
void check_balance(const Robot& robot, const Gait& gait, const Sweep& sweep, GaitReport& report) {
  constexpr double instant = 1e-5;
  double worst_phase = 0;
  for (const Footfall& footfall : gait.footfalls) {
    for (const double offset : {-instant, footfall.duty + instant}) {
      const double phase = runtime::wrap(footfall.phase + offset);
      const Stance stance = stance_in(robot, sweep, phase);
      const auto margin =
          support_of(stance.feet, feet_down(gait, phase), stance.centre_of_mass).margin;
      if (!margin) {
        report.dynamic = true;
        report.margin.reset();
        return;
      }
      if (!report.margin || *margin < *report.margin) {
        report.margin = margin;
        worst_phase = phase;
      }
    }
  }
  if (*report.margin >= 0) return;
  // The leg to name is the raised one that is nearest to its lift-off or its landing.
  int raised = -1;
  double nearest = 1;
  for (int leg = 0; leg < std::ssize(gait.footfalls); ++leg) {
    const double since = runtime::wrap(worst_phase - gait.footfalls[leg].phase);
    const double gap = std::min(since - gait.footfalls[leg].duty, 1 - since);
    if (gap >= 0 && gap < nearest) std::tie(raised, nearest) = std::pair(leg, gap);
  }
  report.problems.push_back(
      {Problem::Kind::off_balance, raised, worst_phase,
       std::format("Leg {}, at {:.0f}% of the cycle: with it raised, the centre of mass is {} "
                   "outside the support.",
                   robot.legs[raised].name, 100 * worst_phase,
                   shown_text(-*report.margin, Unit::metre))});
}

// Among values that a user would type: whole thousandths of the stored unit.
std::optional<double> nearest_value(const Robot& robot, const Gait& gait,
                                    const Parameters& parameters, const Parameter& parameter) {
  constexpr double grid = 1000;
  const auto works = [&](long ticks) {
    Parameters edited = parameters;
    edited.set(parameter.name, static_cast<double>(ticks) / grid);
    return leg_problems(robot, edit_gait(robot, gait, edited)).empty();
  };
  const auto least = std::lround(std::ceil(parameter.minimum * grid));
  const auto most = std::lround(std::floor(parameter.maximum * grid));
  const long start = std::clamp(std::lround(parameter.value * grid), least, most);
  const long stride = std::max(1L, (most - least) / 32);
  for (long distance = 0; distance <= most - least + stride; distance += stride) {
    std::optional<long> best;
    for (const long way : {-1L, 1L}) {
      long bad = std::clamp(start + way * std::max(0L, distance - stride), least, most);
      long good = std::clamp(start + way * distance, least, most);
      if ((distance > 0 && good == bad) || !works(good)) continue;
      while (std::abs(good - bad) > 1) {
        const long middle = (good + bad) / 2;
        (works(middle) ? good : bad) = middle;
      }
      if (!best || std::abs(good - start) < std::abs(*best - start)) best = good;
    }
    if (best) return static_cast<double>(*best) / grid;
  }
  return std::nullopt;
}

}  // namespace

GaitReport check_gait(const Robot& robot, const Gait& gait) {
  const Sweep sweep = straight_sweep(robot, gait);
  GaitReport report{.speed = gait.stride / gait.period,
                    .problems = leg_problems(robot, sweep, gait.period)};
  check_balance(robot, gait, sweep, report);
  if (report.dynamic) check_toppling(robot, gait, sweep, report);
  return report;
}

double shortest_period(const Robot& robot, const Gait& gait) {
  const Sweep sweep = straight_sweep(robot, gait);
  const std::vector<const Joint*> joints = robot.joints();
  double period = 0;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    period = std::max(period, peak_rate(sweep.angles[joint]).first / joints[joint]->speed);
  }
  return period;
}

std::vector<Remedy> remedies(const Robot& robot, const Gait& gait,
                             const std::vector<std::string>& parameters) {
  std::vector<Remedy> found;
  if (leg_problems(robot, gait).empty()) return found;
  const Parameters all = gait_parameters(robot, gait);
  for (const std::string& name : parameters) {
    if (!all.has(name) || all.at(name).whole) continue;
    if (std::ranges::contains(found, name, &Remedy::parameter)) continue;
    if (const auto value = nearest_value(robot, gait, all, all.at(name))) {
      found.push_back({name, *value});
    }
  }
  return found;
}

void require_followable(const Robot& robot, const Gait& gait, const std::string& place,
                        const std::vector<std::string>& suspects) {
  const std::vector<Problem> problems = leg_problems(robot, gait);
  if (problems.empty()) return;
  std::vector<Remedy> found = remedies(robot, gait, suspects);
  if (found.empty()) {
    found = remedies(robot, gait, {"period", "stride", "lift", "body_height", "stance_width"});
  }
  const Parameters parameters = gait_parameters(robot, gait);
  std::vector<std::string> values;
  values.reserve(found.size());
  for (const auto& [name, value] : found) {
    values.push_back(name + " " + stored_text(value, parameters.at(name).unit));
  }
  // With no single cure, shrink the whole step until it fits, and then slow it down.
  for (int tenths = 9; values.empty() && tenths > 0; --tenths) {
    Gait smaller = gait;
    smaller.stride = std::floor(gait.stride * tenths * 100) / 1000;
    smaller.lift = std::floor(gait.lift * tenths * 100) / 1000;
    smaller.period = std::max(gait.period, std::ceil(shortest_period(robot, smaller) * 100) / 100);
    if (smaller.period > parameters.at("period").maximum) continue;
    if (!leg_problems(robot, smaller).empty()) continue;
    values.push_back(std::format("stride {} m with lift {} m and period {} s", smaller.stride,
                                 smaller.lift, smaller.period));
  }
  throw Error(place, "The robot cannot follow this gait. " + problems.front().text,
              values.empty() ? "Go back towards the standing height and width."
                             : "The nearest that it can follow is " + list_text(values) + ".");
}

}  // namespace gaitsmith
