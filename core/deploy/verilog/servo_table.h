// From a joint's angle to its servo's pulse.
#pragma once

#include <string>

#include "core/controllers/evolved/evolved_controller.h"

namespace gaitsmith::verilog {

// Microseconds.
inline constexpr int shortest_pulse = 500;
inline constexpr int longest_pulse = 2500;

// Degrees from the middle of the joint's range to that angle, which is in radians.
double from_centre(const Output& joint, double angle);

// The rows of the table, for the design and for its test bench.
std::string servo_rows(const LegPlan& plan);

// Says which joint the walk would drive past its servo's end stop; empty if none.
std::string end_stop_obstacle(const EvolvedController& controller);

}  // namespace gaitsmith::verilog
