#include "core/controllers/evolved/circuit_unit.h"

#include <string_view>

namespace gaitsmith {
namespace {

using runtime::Circuit;

struct Function {
  int inputs;
  std::string_view name, complement, formula;
};

// In the order of Circuit::truth_table.
constexpr std::array<Function, 16> functions{{
    {0, "LOW", "HIGH", "1'b0"},
    {1, "BUF", "NOT", "A"},
    {2, "AND", "NAND", "A & B"},
    {2, "OR", "NOR", "A | B"},
    {2, "XOR", "XNOR", "A ^ B"},
    {3, "AND3", "NAND3", "A & B & C"},
    {3, "OR3", "NOR3", "A | B | C"},
    {3, "XOR3", "XNOR3", "A ^ B ^ C"},
    {4, "AND4", "NAND4", "A & B & C & D"},
    {4, "OR4", "NOR4", "A | B | C | D"},
    {4, "XOR4", "XNOR4", "A ^ B ^ C ^ D"},
    {4, "AO22", "AOI22", "(A & B) | (C & D)"},
    {4, "OA22", "OAI22", "(A | B) & (C | D)"},
    {3, "MUX", "NMUX", "A ? B : C"},
    {3, "MAJ", "NMAJ", "(A & B) | (A & C) | (B & C)"},
    {2, "ANDN", "IMPLY", "A & ~B"},
}};

}  // namespace

Gates decode(const CircuitUnit& unit) {
  Gates gates;
  for (int index = Circuit::gates - 1; index >= 0; --index) {
    const int layer = index / Circuit::layer_gates;
    const Circuit::Setting setting =
        Circuit::setting_of(unit.stream.data(), layer, index % Circuit::layer_gates);
    Gate& gate = gates[index];
    gate.function = setting.function;
    gate.live |= layer == Circuit::layers - 1;
    for (int i = 0; i < Circuit::gate_inputs; ++i) {
      gate.sources[i] = Circuit::first_source(layer) + setting.selectors[i];
      if (layer > 0) {
        gates[gate.sources[i] - Circuit::input_wires].live |=
            gate.live && i < inputs_read(gate.function);
      }
    }
  }
  return gates;
}

void encode(CircuitUnit& unit, int index, const Gate& gate) {
  const int layer = index / Circuit::layer_gates;
  int at =
      8 * Circuit::first_byte(layer) + index % Circuit::layer_gates * Circuit::gate_bits(layer);
  const auto write = [&](int value, int width) {
    for (int i = 0; i < width; ++i, ++at) {
      std::uint8_t& byte = unit.stream[at / 8];
      byte = (byte & ~(1 << at % 8)) | (value >> i & 1) << at % 8;
    }
  };
  for (const int source : gate.sources) {
    write(source - Circuit::first_source(layer), Circuit::selector_bits(layer));
  }
  write(gate.function, Circuit::function_bits);
}

int inputs_read(int function) { return functions[function % 16].inputs; }

std::string function_name(int function) {
  const Function& entry = functions[function % 16];
  return std::string(function < 16 ? entry.name : entry.complement);
}

std::string function_formula(int function) {
  std::string formula(functions[function % 16].formula);
  if (function < 16) return formula;
  return inputs_read(function) < 2 ? "~" + formula : "~(" + formula + ")";
}

std::string input_name(int wire) {
  if (wire < 8) return wire < 4 ? "Ground" : "Air";
  if (wire < 14) return "Count " + std::to_string(wire - 8);
  return wire == 14 ? "Low" : "High";
}

CircuitSignals signals_of(const CircuitUnit& unit, int phase, int step) {
  std::array<std::uint16_t, Circuit::wires> wires{};
  Circuit::propagate(unit.stream.data(), phase, wires.data());
  CircuitSignals result{.output = Circuit::output_at(wires.data(), step)};
  result.change = result.output / (unit.prescaler + 1.0);
  for (int i = 0; i < Circuit::wires; ++i) result.wires[i] = (wires[i] >> step & 1) != 0;
  return result;
}

}  // namespace gaitsmith
