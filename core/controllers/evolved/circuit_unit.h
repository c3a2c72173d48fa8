// One unit of the virtual FPGA: its bit stream, and what the stream means.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/runtime/circuit.h"

namespace gaitsmith {

struct CircuitUnit {
  std::array<std::uint8_t, runtime::Circuit::stream_bytes> stream{};  // any bytes are valid
  std::uint8_t prescaler = 0;  // 0 to 15; the output is divided by one more

  bool operator==(const CircuitUnit&) const = default;
};

using CircuitGenome = std::array<CircuitUnit, runtime::leg_angles>;  // hip, femur, tibia

// Wires 0 to 15 are the inputs, and gate g drives wire 16 + g. The gates go layer by layer, eight
// to a layer; the last five are the outputs: the magnitude from its lowest bit, then the sign.
struct Gate {
  std::array<int, runtime::Circuit::gate_inputs> sources{};  // the wires at A, B, C and D
  int function = 0;                                          // 0 to 31
  bool live = false;  // an output depends on it, through inputs that the functions read
};
using Gates = std::array<Gate, runtime::Circuit::gates>;

Gates decode(const CircuitUnit& unit);

// Writes one gate into the stream. Its sources must be wires of the layer before.
void encode(CircuitUnit& unit, int index, const Gate& gate);

int inputs_read(int function);               // how many of A, B, C and D, in that order
std::string function_name(int function);     // "NAND3"
std::string function_formula(int function);  // "~(A & B & C)", which is also Verilog
std::string input_name(int wire);            // "Count 2"

struct CircuitSignals {
  std::array<bool, runtime::Circuit::wires> wires{};
  int output = 0;     // -15 to 15
  double change = 0;  // degrees, after the prescaler
};

// The step goes from 0 to 9.
CircuitSignals signals_of(const CircuitUnit& unit, int phase, int step);

}  // namespace gaitsmith
