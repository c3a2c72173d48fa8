// The Verilog of an evolved controller: the tables that fill resources/templates/verilog.
#pragma once

#include <string>

#include "core/controllers/evolved/evolved_controller.h"
#include "core/deploy/verilog/text.h"

namespace gaitsmith::verilog {

struct Design {
  const EvolvedController& controller;
  std::string name;             // the item's, as the user typed it
  std::string top;              // the top module, whose name begins those of the others
  bool reconfigurable = false;  // the virtual FPGA in place of the evolved circuit
};

// What the design and its test bench both use.
Values shared_values(const Design& design);

// The slowest clock, in hertz, at which every joint is worked out between two frames' pulses.
int least_clock(const LegPlan& plan);

std::string design_text(const Design& design);

}  // namespace gaitsmith::verilog
