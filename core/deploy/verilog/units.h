// The part of the hardware that differs between the families. A unit gives the increments of one
// angle of one design of leg through one phase.
#pragma once

#include <string>
#include <vector>

#include "core/controllers/evolved/ann_controller.h"
#include "core/controllers/evolved/ehw_controller.h"
#include "core/deploy/verilog/text.h"

namespace gaitsmith::verilog {

struct LegUnit {
  int design = 0;
  int phase = 0;
  int angle = 0;

  int number() const { return 8 * design + 4 * phase + angle; }
  std::string label(const LegPlan& plan) const;  // safe in a comment
};

// In the order in which the hardware asks them, and a bit stream holds them.
std::vector<LegUnit> units_of(const LegPlan& plan);

// What the virtual FPGA's port takes: each unit's 83 bytes, and one more with its prescaler.
std::vector<int> bit_stream(const EhwController& controller);

// The same for $readmemh, one byte a line.
std::string bit_stream_file(const EhwController& controller);

// The values of the template of the same name.
Values circuit_values(const EhwController& controller);
Values virtual_fpga_values(const EhwController& controller);
Values network_values(const AnnController& controller);

}  // namespace gaitsmith::verilog
