#include "core/deploy/verilog/units.h"

#include <cmath>
#include <format>

#include "core/deploy/source_text.h"

namespace gaitsmith::verilog {
namespace {

using runtime::Ann;
using runtime::Circuit;

const CircuitUnit& circuit_of(const EhwController& controller, const LegUnit& unit) {
  return controller.genomes()[unit.design][unit.phase][unit.angle];
}

std::string wire_name(const LegUnit& unit, int wire) {
  return wire < Circuit::input_wires
             ? std::format("in[{}]", wire)
             : std::format("u{}_g{}", unit.number(), wire - Circuit::input_wires);
}

std::string live_gates(const LegUnit& unit, const Gates& gates) {
  std::string lines;
  for (int i = 0; i < Circuit::gates; ++i) {
    if (!gates[i].live) continue;
    lines += "  wire " + wire_name(unit, Circuit::input_wires + i) + " = ";
    for (const char letter : function_formula(gates[i].function)) {
      const bool input = letter >= 'A' && letter <= 'D';
      lines += input ? wire_name(unit, gates[i].sources[letter - 'A']) : std::string(1, letter);
    }
    lines += ";\n";
  }
  return lines;
}

// The weights of four inputs and the bias; a hidden neuron has only two inputs.
std::string weights_of(const AnnGenome& genome, int neuron) {
  const bool hidden = neuron < Ann::hidden_neurons;
  const int inputs = (hidden ? Ann::per_hidden : Ann::per_output) - 1;
  const int first = hidden ? neuron * Ann::per_hidden
                           : Ann::hidden_genes + (neuron - Ann::hidden_neurons) * Ann::per_output;
  std::string text = "weights_of = {";
  for (int i = 0; i < Ann::hidden_neurons; ++i) {
    text += signed_literal(5, i < inputs ? genome[first + i] : 0) + ", ";
  }
  return text + signed_literal(5, genome[first + inputs]) + '}';
}

}  // namespace

std::string LegUnit::label(const LegPlan& plan) const {
  constexpr std::array<const char*, runtime::leg_angles> angles{"hip", "femur", "tibia"};
  return std::format("The {} {}, for {}", angles[angle],
                     phase == runtime::ground_phase ? "on the ground" : "in the air",
                     c_string(plan.legs_of(design)));
}

std::vector<LegUnit> units_of(const LegPlan& plan) {
  std::vector<LegUnit> units;
  for (int design = 0; design < std::ssize(plan.designs); ++design) {
    for (int phase = 0; phase < runtime::leg_phases; ++phase) {
      for (int angle = 0; angle < runtime::leg_angles; ++angle) {
        units.push_back({design, phase, angle});
      }
    }
  }
  return units;
}

std::vector<int> bit_stream(const EhwController& controller) {
  std::vector<int> bytes;
  for (const LegUnit& unit : units_of(controller.plan())) {
    bytes.append_range(circuit_of(controller, unit).stream);
    bytes.push_back(circuit_of(controller, unit).prescaler);
  }
  return bytes;
}

std::string bit_stream_file(const EhwController& controller) {
  std::string text;
  for (const int byte : bit_stream(controller)) text += std::format("{:02x}\n", byte);
  return text;
}

Values circuit_values(const EhwController& controller) {
  std::string gates, rows;
  for (const LegUnit& unit : units_of(controller.plan())) {
    const CircuitUnit& circuit = circuit_of(controller, unit);
    gates += "\n  // " + unit.label(controller.plan()) + '\n' + live_gates(unit, decode(circuit));
    std::string outputs = std::format("4'd{}", circuit.prescaler);
    for (int i = 1; i <= Circuit::output_gates; ++i) {
      outputs += ", " + wire_name(unit, Circuit::wires - i);
    }
    rows += case_row(unit.number(), "{prescaler, out} <= {" + outputs + '}');
  }
  return {{"gates", gates}, {"output_rows", rows}};
}

Values virtual_fpga_values(const EhwController& controller) {
  std::string rows;
  for (int function = 0; function < 1 << (Circuit::function_bits - 1); ++function) {
    rows += std::format("      results[{}] = {};\n", function, function_formula(function));
  }
  return {{"function_rows", rows}, {"stream", packed_lines(8, bit_stream(controller))}};
}

Values network_values(const AnnController& controller) {
  std::string rows;
  for (int design = 0; design < std::ssize(controller.genomes()); ++design) {
    for (int phase = 0; phase < runtime::leg_phases; ++phase) {
      for (int neuron = 0; neuron < Ann::hidden_neurons + runtime::leg_angles; ++neuron) {
        rows += case_row(2 * LegUnit{design, phase}.number() + neuron,
                         weights_of(controller.genomes()[design][phase], neuron));
      }
    }
  }
  // The largest sum is a hidden neuron's, of the phase, the step and the bias.
  const float largest =
      Ann::largest_gene * (Ann::phase_input(runtime::air_phase) + runtime::phase_steps + 1);
  std::vector<int> curve(static_cast<int>(largest) + 2);
  for (int tenths = 0; tenths < std::ssize(curve); ++tenths) {
    curve[tenths] = static_cast<int>(std::lround(Ann::activation<double>(tenths) * 65536));
  }
  return {{"weight_rows", rows},
          {"knots", std::to_string(curve.size())},
          {"curve", packed_lines(16, curve)},
          {"gain", std::to_string(Ann::output_gain * per_degree)}};
}

}  // namespace gaitsmith::verilog
