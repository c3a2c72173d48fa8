// The virtual FPGA of Borrett and Beckerleg (section 4.1): one five-layer unit for each leg angle.
// A wire is a 16-bit value whose bit i is its level at step i, so one pass gives a whole phase.
#ifndef GAITSMITH_RUNTIME_CIRCUIT_H
#define GAITSMITH_RUNTIME_CIRCUIT_H

#include <stdint.h>

#include "evolved.h"

namespace gaitsmith {
namespace runtime {

struct Circuit {
  static constexpr int input_wires = 16;
  static constexpr int layers = 5;
  static constexpr int layer_gates = 8;
  static constexpr int output_gates = 5;
  static constexpr int gates = (layers - 1) * layer_gates + output_gates;
  static constexpr int wires = input_wires + gates;  // the inputs, then each gate's output
  static constexpr int gate_inputs = 4;
  static constexpr int function_bits = 5;
  static constexpr int stream_bytes = 83;
  static constexpr int unit_genes = stream_bytes + 1;  // the prescaler follows the stream
  static constexpr int genes = leg_angles * unit_genes;

  // Each layer starts on a byte (Fig. 12). Its gates follow each other, least significant bit
  // first, each as the selectors of A, B, C and D and then the function.
  static constexpr int gates_in(int layer) {
    return layer < layers - 1 ? layer_gates : output_gates;
  }
  static constexpr int first_byte(int layer) { return layer == 0 ? 0 : 4 + 17 * layer; }
  static constexpr int selector_bits(int layer) { return layer == 0 ? 4 : 3; }
  static constexpr int gate_bits(int layer) {
    return gate_inputs * selector_bits(layer) + function_bits;
  }
  // The first of the wires that a layer chooses from.
  static constexpr int first_source(int layer) {
    return layer == 0 ? 0 : input_wires + (layer - 1) * layer_gates;
  }

  struct Setting {
    uint8_t selectors[gate_inputs];
    uint8_t function;
  };

  template <class Table>
  static Setting setting_of(Table stream, int layer, int gate) {
    const int offset = gate * gate_bits(layer);
    const int width = selector_bits(layer);
    const Table bytes = stream + (first_byte(layer) + offset / 8);
    uint32_t field = 0;
    // A gate touches three bytes at most, or four in the first layer.
    for (int i = 0; i < (layer == 0 ? 4 : 3); ++i) {
      field |= static_cast<uint32_t>(bytes[i]) << (8 * i);
    }
    field >>= offset % 8;
    Setting setting = {};
    for (uint8_t& selector : setting.selectors) {
      selector = static_cast<uint8_t>(field & ((1U << width) - 1));
      field >>= width;
    }
    setting.function = static_cast<uint8_t>(field & 31U);
    return setting;
  }

  // Bit i is the function's value when A, B, C and D are the binary digits of i, from the lowest.
  // Functions 16 to 31 are the complements of 0 to 15. The paper fixes only number 8.
  static uint16_t truth_table(unsigned function) {
    enum : uint16_t { a = 0xAAAA, b = 0xCCCC, c = 0xF0F0, d = 0xFF00 };
    static const uint16_t tables[16] = {0,
                                        a,
                                        a & b,
                                        a | b,
                                        a ^ b,
                                        a & b & c,
                                        a | b | c,
                                        a ^ b ^ c,
                                        a & b & c & d,
                                        a | b | c | d,
                                        a ^ b ^ c ^ d,
                                        (a & b) | (c & d),
                                        (a | b) & (c | d),
                                        (a & b) | (~a & c),
                                        (a & b) | ((a | b) & c),
                                        a & ~b};
    return static_cast<uint16_t>(tables[function % 16] ^ (0U - function / 16));
  }

  // A look-up table as an FPGA builds it: a tree of multiplexers. With no branch in it, a compiler
  // does all the gates of a layer in one vector.
  static uint16_t look_up(uint16_t table, uint16_t a, uint16_t b, uint16_t c, uint16_t d) {
    const auto mux = [](uint16_t by, uint16_t low, uint16_t high) {
      return static_cast<uint16_t>((by & high) | (~by & low));
    };
    const auto entry = [table](int i) { return static_cast<uint16_t>(0U - ((table >> i) & 1U)); };
    const auto four = [&](int i) {
      return mux(b, mux(a, entry(i), entry(i + 1)), mux(a, entry(i + 2), entry(i + 3)));
    };
    return mux(d, mux(c, four(0), four(4)), mux(c, four(8), four(12)));
  }

  template <int layer, class Table>
  static void run_layer(Table stream, uint16_t* wire) {
    uint16_t tables[layer_gates] = {};
    uint16_t pins[gate_inputs][layer_gates] = {};
#if __GNUC__ >= 8
#pragma GCC unroll 8  // which makes every shift a constant
#endif
    for (int gate = 0; gate < gates_in(layer); ++gate) {
      const Setting setting = setting_of(stream, layer, gate);
      tables[gate] = truth_table(setting.function);
      for (int i = 0; i < gate_inputs; ++i) {
        pins[i][gate] = wire[first_source(layer) + setting.selectors[i]];
      }
    }
    for (int gate = 0; gate < gates_in(layer); ++gate) {
      wire[first_source(layer + 1) + gate] =
          look_up(tables[gate], pins[0][gate], pins[1][gate], pins[2][gate], pins[3][gate]);
    }
  }

  // One binary digit of the gait counter, which reads 6, 12, ... 60.
  static constexpr unsigned counter_wire(int digit, int step = 0) {
    return step == phase_steps
               ? 0U
               : (((6U * (step + 1) >> digit) & 1U) << step) | counter_wire(digit, step + 1);
  }

  // Fills in all the wires. Inputs 0 to 7 are the phase (00001111 on the ground, 11110000 in the
  // air), 8 to 13 the counter, 14 is low and 15 is high.
  template <class Table>
  static void propagate(Table stream, int phase, uint16_t* wire) {
    constexpr uint16_t counter[6] = {counter_wire(0), counter_wire(1), counter_wire(2),
                                     counter_wire(3), counter_wire(4), counter_wire(5)};
    for (int i = 0; i < 8; ++i) wire[i] = i / 4 == phase ? 0xFFFF : 0;
    for (int i = 0; i < 6; ++i) wire[8 + i] = counter[i];
    wire[14] = 0;
    wire[15] = 0xFFFF;
    run_layer<0>(stream, wire);
    run_layer<1>(stream, wire);
    run_layer<2>(stream, wire);
    run_layer<3>(stream, wire);
    run_layer<4>(stream, wire);
  }

  // Output 4 is the sign, high for minus, and outputs 3 to 0 are the magnitude.
  static int output_at(const uint16_t* wire, int step) {
    const uint16_t* const out = wire + wires - output_gates;
    int size = 0;
    for (int i = 0; i < 4; ++i) size |= ((out[i] >> step) & 1) << i;
    return ((out[4] >> step) & 1) != 0 ? -size : size;
  }

  // Eq. 10, in degrees, for each step. The divisor is the 4-bit prescaler plus one.
  template <class Real, class Table>
  static void unit_increments(Table stream, int prescaler, int phase, Real* change) {
    uint16_t wire[wires];
    propagate(stream, phase, wire);
    for (int i = 0; i < phase_steps; ++i)
      change[i] = Real(output_at(wire, i)) / Real(prescaler + 1);
  }

  template <class Real, class Table>
  static void increments(Table genome, int phase, Real* change) {
    for (int i = 0; i < leg_angles; ++i) {
      const Table unit = genome + i * unit_genes;
      unit_increments(unit, static_cast<int>(unit[stream_bytes]), phase, change + i * phase_steps);
    }
  }
};

using CircuitWalker = EvolvedWalker<Circuit>;

}  // namespace runtime
}  // namespace gaitsmith

#endif
