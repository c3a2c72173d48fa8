#include "core/gait/gait_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "core/robot/stance.h"

namespace gaitsmith {

namespace {

using Places = runtime::DesignedGait;

// How near two feet come, and at which sample. It is seen from above, since a raised foot would
// strike the other's shin.
std::pair<double, std::size_t> least_gap(const std::vector<Vector3>& a,
                                         const std::vector<Vector3>& b) {
  std::pair<double, std::size_t> least{INFINITY, 0};
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double x = a[i][0] - b[i][0];
    const double y = a[i][1] - b[i][1];
    least = std::min(least, {x * x + y * y, i});
  }
  return {std::sqrt(least.first), least.second};
}

}  // namespace

std::vector<float> gait_table(const Robot& robot, const Gait& gait) {
  const Stance stance = standing_stance(robot);
  const double widening = has_planar_legs(robot) ? 0 : (gait.stance_width - stance.width) / 2;
  std::vector<double> table(Places::first_leg + robot.legs.size() * Places::per_leg);
  table[Places::lift] = gait.lift;
  table[Places::peak] = gait.peak;
  table[Places::fullness] = gait.fullness;
  table[Places::forward_stride] = gait.stride;
  for (std::size_t index = 0; index < robot.legs.size(); ++index) {
    const Leg& leg = robot.legs[index];
    double* const part = &table[Places::first_leg + index * Places::per_leg];
    part[Places::landing] = gait.footfalls[index].phase;
    part[Places::duty] = gait.footfalls[index].duty;
    part[Places::home] = stance.feet[index][0] + gait.foot_shift;
    part[Places::home + 1] = stance.feet[index][1] + (leg.is_left() ? widening : -widening);
    part[Places::home + 2] = leg.foot_radius - gait.body_height;
    std::ranges::copy(leg_table(leg), part + Places::kinematics);
  }
  return {table.begin(), table.end()};
}

Sweep sweep_cycle(const Robot& robot, const std::vector<float>& table, const GaitMotion& motion,
                  int samples) {
  Sweep sweep;
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    const std::size_t first = sweep.angles.size();
    sweep.angles.resize(first + robot.legs[leg].joints.size(), std::vector<double>(samples));
    std::vector<double>& shortfalls = sweep.shortfalls.emplace_back(samples);
    std::vector<Vector3>& feet = sweep.feet.emplace_back(samples);
    const float* const part = &table[Places::first_leg + leg * Places::per_leg];
    for (int sample = 0; sample < samples; ++sample) {
      std::array<double, 3> angles{};
      const double phase = static_cast<double>(sample) / samples;
      const auto point = Places::point_of(table.data(), part, phase);
      const std::array shift{point.sweep * motion.x, point.sweep * motion.y,
                             point.sweep * motion.yaw};
      Places::place_foot(part, shift.data(), point.height * motion.lift, feet[sample].data());
      shortfalls[sample] =
          runtime::Leg::solve(part + Places::kinematics, feet[sample].data(), angles.data());
      for (std::size_t joint = first; joint < sweep.angles.size(); ++joint) {
        sweep.angles[joint][sample] = angles[joint - first];
      }
    }
  }
  return sweep;
}

void add_steering(const Robot& robot, const Gait& gait, std::vector<float>& table) {
  const auto longest = [&](double GaitMotion::* direction, double full, bool both_ways) {
    const auto followable = [&](double stride) {
      GaitMotion motion{0, 0, 0, gait.lift};
      motion.*direction = stride;
      // Few samples keep this fast; the shorter period makes up for the peaks that they miss.
      return leg_problems(robot, sweep_cycle(robot, table, motion, 96), 0.97 * gait.period).empty();
    };
    const auto fits = [&](double stride) {
      return followable(stride) && (!both_ways || followable(-stride));
    };
    if (fits(full)) return static_cast<float>(full);
    double good = 0;
    double bad = full;
    for (int halving = 0; halving < 4; ++halving) {
      const double middle = (good + bad) / 2;
      (fits(middle) ? good : bad) = middle;
    }
    // If the lift alone is too much, the shortest stride tried still lets the robot steer.
    return static_cast<float>(good == 0 ? bad : good);
  };
  double radius = 0;
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    const float* const home = &table[Places::first_leg + leg * Places::per_leg + Places::home];
    // A planar leg follows only the fore-and-aft part of the arc.
    radius = std::max<double>(radius, std::hypot(has_planar_legs(robot) ? 0 : home[0], home[1]));
  }
  table[Places::backward_stride] = -longest(&GaitMotion::x, -gait.stride, false);
  table[Places::turn_stride] = longest(&GaitMotion::yaw, std::min(gait.stride / radius, 0.8), true);
  if (!has_planar_legs(robot)) {
    table[Places::sideways_stride] = longest(&GaitMotion::y, gait.stride, true);
  }
}

std::vector<Problem> leg_problems(const Robot& robot, const Sweep& sweep, double period) {
  std::vector<Problem> problems;
  const auto samples = static_cast<double>(sweep.angles.front().size());
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    const auto add = [&](Problem::Kind kind, std::size_t sample, const std::string& what) {
      const double phase = static_cast<double>(sample) / samples;
      problems.push_back({kind, leg, phase,
                          std::format("Leg {}, at {:.0f}% of the cycle: {}.", robot.legs[leg].name,
                                      100 * phase, what)});
    };
    const std::vector<double>& shortfalls = sweep.shortfalls[leg];
    if (const auto worst = std::ranges::max_element(shortfalls); *worst > 0) {
      add(Problem::Kind::out_of_reach, worst - shortfalls.begin(),
          "the foot is " + shown_text(*worst, Unit::metre) + " out of reach");
      continue;  // the angles of such a leg mean nothing
    }
    for (int other = leg + 1; other < std::ssize(robot.legs); ++other) {
      const auto [gap, sample] = least_gap(sweep.feet[leg], sweep.feet[other]);
      if (gap < robot.legs[leg].foot_radius + robot.legs[other].foot_radius) {
        add(Problem::Kind::collision, sample, "it runs into leg " + robot.legs[other].name);
      }
    }
    int index = robot.first_joint(leg);
    for (const Joint& joint : robot.legs[leg].joints) {
      const std::vector<double>& angles = sweep.angles[index++];
      const auto [low, high] = std::ranges::minmax_element(angles);
      const bool lower_is_worse = joint.lower - *low > *high - joint.upper;
      const auto worst = lower_is_worse ? low : high;
      if (*worst < joint.lower || *worst > joint.upper) {
        add(Problem::Kind::joint_limit, worst - angles.begin(),
            std::format("{} needs {}, past its limit of {}", joint.name,
                        shown_text(*worst, Unit::radian),
                        shown_text(lower_is_worse ? joint.lower : joint.upper, Unit::radian)));
      }
      if (const auto [rate, sample] = peak_rate(angles); rate / joint.speed > period) {
        add(Problem::Kind::servo_speed, sample,
            std::format("{} needs {}, and its servo does {}", joint.name,
                        shown_text(rate / period, Unit::radian_per_second),
                        shown_text(joint.speed, Unit::radian_per_second)));
      }
    }
  }
  return problems;
}

std::pair<double, std::size_t> peak_rate(const std::vector<double>& angles) {
  std::pair<double, std::size_t> peak{0, 0};
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const double change = std::abs(angles[i + 1 < angles.size() ? i + 1 : 0] - angles[i]);
    if (change > peak.first) peak = {change, i};
  }
  peak.first *= static_cast<double>(angles.size());
  return peak;
}

}  // namespace gaitsmith
