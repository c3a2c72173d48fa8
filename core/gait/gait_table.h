// A gait as the table of runtime::DesignedGait, and what the legs do when they follow it.
#pragma once

#include <vector>

#include "core/gait/check.h"
#include "core/runtime/designed_gait.h"

namespace gaitsmith {

// The body's motion in one cycle, and how high the feet go.
struct GaitMotion {
  double x = 0;
  double y = 0;
  double yaw = 0;
  double lift = 0;
};

// All but the places that depend on the step, and the strides other than forward.
std::vector<float> gait_table(const Robot& robot, const Gait& gait);

inline GaitMotion straight_motion(const Gait& gait) { return {gait.stride, 0, 0, gait.lift}; }

// One cycle at evenly spaced phases.
struct Sweep {
  std::vector<std::vector<double>> angles;      // for each joint, before any limit
  std::vector<std::vector<double>> shortfalls;  // for each leg: how far the foot is out of reach
  std::vector<std::vector<Vector3>> feet;       // for each leg, in the body's frame
};

Sweep sweep_cycle(const Robot& robot, const std::vector<float>& table, const GaitMotion& motion,
                  int samples);

// Fills in the backward, turning and sideways strides: each as long as the forward one, or as much
// of that as the legs and servos can follow.
void add_steering(const Robot& robot, const Gait& gait, std::vector<float>& table);

// Where feet are out of reach or meet, and joints are past their ranges or their servos' speeds.
std::vector<Problem> leg_problems(const Robot& robot, const Sweep& sweep, double period);

// The fastest motion of a joint, in radians per cycle, and the sample at which it starts.
std::pair<double, std::size_t> peak_rate(const std::vector<double>& angles);

}  // namespace gaitsmith
