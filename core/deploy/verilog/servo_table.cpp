#include "core/deploy/verilog/servo_table.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/deploy/source_text.h"
#include "core/deploy/verilog/text.h"

namespace gaitsmith::verilog {
namespace {

constexpr int centre_pulse = 1500;     // microseconds
constexpr int half_turn_pulse = 2000;  // their change

double centre_of(const Output& joint) { return (double{joint.minimum} + joint.maximum) / 2; }

// The furthest that a joint gets from its centre, in degrees.
double swing_of(const EvolvedController& controller, int index) {
  const Output& joint = controller.plan().outputs[index];
  const LegMount& leg = controller.plan().legs[index / runtime::leg_angles];
  double swing = std::abs(from_centre(joint, joint.rest));
  for (int phase = 0; phase < runtime::leg_phases; ++phase) {
    for (const LegPose& pose : controller.path(leg.design, phase)) {
      const double angle = std::clamp<double>(leg.joints(pose)[index % runtime::leg_angles],
                                              joint.minimum, joint.maximum);
      swing = std::max(swing, std::abs(from_centre(joint, angle)));
    }
  }
  return swing;
}

}  // namespace

double from_centre(const Output& joint, double angle) {
  return (angle - centre_of(joint)) / degree;
}

std::string servo_rows(const LegPlan& plan) {
  const std::string servo = std::format("servo_of = servo({}, {}, {}, {})", centre_pulse,
                                        half_turn_pulse, shortest_pulse, longest_pulse);
  std::string rows;
  for (int i = 0; i < std::ssize(plan.outputs); ++i) {
    const Output& joint = plan.outputs[i];
    rows += case_row(i, servo,
                     std::format("{}, centre at {:.1f} degrees", c_string(joint.name),
                                 std::round(centre_of(joint) / degree * 10) / 10 + 0.0));
  }
  return rows;
}

std::string end_stop_obstacle(const EvolvedController& controller) {
  constexpr double reach = 180.0 * (longest_pulse - centre_pulse) / half_turn_pulse;
  for (int i = 0; i < std::ssize(controller.plan().outputs); ++i) {
    const double swing = swing_of(controller, i);
    if (swing > reach + 0.05) {
      return std::format(
          "Joint {} goes {:.1f} degrees from the middle of its range, and a servo's pulses reach "
          "{}. To drive it by pulses, give the joint its servo's range and train again.",
          controller.plan().outputs[i].name, swing, reach);
    }
  }
  return {};
}

}  // namespace gaitsmith::verilog
