#include "core/deploy/verilog/design.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>

#include "core/base/version.h"
#include "core/deploy/source_text.h"
#include "core/deploy/verilog/servo_table.h"
#include "core/deploy/verilog/units.h"

namespace gaitsmith::verilog {
namespace {

int bits_for(std::size_t largest) { return std::max(1, std::bit_width(largest)); }

int unit_bits(const LegPlan& plan) { return bits_for(plan.designs.size() - 1) + 3; }

std::string start_rows(const LegPlan& plan) {
  std::string rows;
  for (const LegUnit& unit : units_of(plan)) {
    const double start = plan.designs[unit.design].starts[unit.phase][unit.angle];
    rows += case_row(unit.number(), "start_of = " + signed_literal(angle_bits, fixed_angle(start)),
                     std::format("{}: {:.3f} degrees", unit.label(plan), start));
  }
  return rows;
}

std::string joint_row(const LegPlan& plan, int index) {
  // Far past any servo, and near enough that no sum in the hardware overflows.
  constexpr double widest_range = 500, widest_offset = 2000;
  const Output& joint = plan.outputs[index];
  const LegMount& leg = plan.legs[index / runtime::leg_angles];
  const int angle = index % runtime::leg_angles;
  const double half_range = std::min(from_centre(joint, joint.maximum), widest_range);
  const int high = static_cast<int>(half_range * per_degree);  // rounded inwards
  const double offset = from_centre(joint, leg.offsets[angle]);
  const double most = std::min(joint.speed * EvolvedController::tick / degree, 2 * widest_range);

  std::string fields = std::format("{}'d{}, 3'b{:d}{:d}{:d}", unit_bits(plan),
                                   LegUnit{leg.design, runtime::ground_phase, angle}.number(),
                                   leg.right, leg.second_tripod, leg.scales[angle] < 0);
  for (const int value :
       {fixed_angle(std::clamp(offset, -widest_offset, widest_offset)), -high, high,
        std::clamp(fixed_angle(from_centre(joint, joint.rest)), -high, high), fixed_angle(most)}) {
    fields += ", " + signed_literal(angle_bits, value);
  }
  return case_row(index, "joint_of = {" + fields + '}', c_string(joint.name));
}

Values walker_values(const EvolvedController& controller) {
  const LegPlan& plan = controller.plan();
  std::string joint_rows, fade_rows;
  for (int i = 0; i < std::ssize(plan.outputs); ++i) joint_rows += joint_row(plan, i);
  const double fade_step = controller.shape().step / controller.shape().fade_time;
  int frames = 0;
  for (; (frames + 1) * fade_step < 1; ++frames) {
    const double held_back = 1 - runtime::smooth_step((frames + 1) * fade_step);
    fade_rows += case_row(frames, std::format("fade_of = {}", std::lround(held_back * 65536)));
  }
  // A "top" is the number of a vector's highest bit.
  return {{"unit_bits", std::to_string(unit_bits(plan))},
          {"unit_top", std::to_string(unit_bits(plan) - 1)},
          {"address_top", std::to_string(unit_bits(plan) + 3)},
          {"row_top", std::to_string(unit_bits(plan) + 3 + 5 * angle_bits - 1)},
          {"joint_top", std::to_string(bits_for(plan.outputs.size() - 1) - 1)},
          {"last_joint", std::to_string(plan.outputs.size() - 1)},
          {"least_clock", std::to_string(least_clock(plan))},
          {"pace", std::to_string(controller.pace())},
          {"interpolate", controller.stepping().interpolate ? "1" : "0"},
          {"start_rows", start_rows(plan)},
          {"joint_rows", joint_rows},
          {"fade_rows", fade_rows},
          {"fade_frames", std::to_string(frames)},
          {"fade_top", std::to_string(bits_for(frames) - 1)}};
}

}  // namespace

int least_clock(const LegPlan& plan) {
  // A joint takes 32 clocks. Three turns more cover the sequencer and the last joint's pulse.
  const double clocks = 32.0 * static_cast<double>(plan.outputs.size() + 3);
  const double seconds = EvolvedController::tick - longest_pulse * 1e-6;
  return 10'000 * static_cast<int>(std::ceil(clocks / seconds / 10'000));
}

Values shared_values(const Design& design) {
  const LegPlan& plan = design.controller.plan();
  const std::vector<LegUnit> units = units_of(plan);
  Values values{{"name", c_string(design.name)},
                {"version", version()},
                {"top", design.top},
                {"joints", std::to_string(plan.outputs.size())},
                {"last_unit", std::to_string(units.back().number())},
                {"stream_bytes", std::to_string(units.size() * runtime::Circuit::unit_genes)},
                {"shortest_pulse", std::to_string(shortest_pulse)},
                {"longest_pulse", std::to_string(longest_pulse)},
                {"servo_rows", servo_rows(plan)}};
  if (design.controller.as<EhwController>() != nullptr) values["circuit"] = "kept";
  if (design.reconfigurable) values["reconfigurable"] = "kept";
  return values;
}

std::string design_text(const Design& design) {
  Values values = shared_values(design);
  values.merge(walker_values(design.controller));
  std::vector<std::string> parts{"servos"};
  if (const auto* network = design.controller.as<AnnController>()) {
    values["summary"] = "an evolved network that walks a robot, in fixed point.";
    values.merge(network_values(*network));
    parts.emplace_back("network");
  } else if (design.reconfigurable) {
    values["summary"] = "a virtual FPGA that walks a robot, with a port that loads its bit stream.";
    values.merge(virtual_fpga_values(*design.controller.as<EhwController>()));
    parts.insert(parts.end(), {"virtual_fpga", "divider"});
  } else {
    values["summary"] = "an evolved circuit that walks a robot.";
    values.merge(circuit_values(*design.controller.as<EhwController>()));
    parts.insert(parts.end(), {"circuit", "divider"});
  }
  parts.insert(parts.end(), {"accumulator", "sequencer", "joints", "multiplier"});
  for (const std::string& part : parts) {
    values["parts"] += '\n' + fill_template("verilog/" + part + ".v.mustache", values);
  }
  return fill_template("verilog/top.v.mustache", values);
}

}  // namespace gaitsmith::verilog
