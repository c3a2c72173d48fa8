#include <algorithm>

#include "core/training/evolved/breeds.h"

namespace gaitsmith {
namespace {

using runtime::Circuit;
using runtime::leg_angles;

constexpr int prescalers = 16;
constexpr float prescaler_mutation = 0.01F;  // section 4.1.1

void run_unit(CircuitBreed::Individual& circuit, int angle, int phase) {
  const CircuitUnit& unit = circuit.genome[angle];
  Circuit::unit_increments(unit.stream.data(), unit.prescaler, phase,
                           &circuit.increments[angle * runtime::phase_steps]);
}

// Changes inputs and functions at random until it has changed one that an output depends on. The
// changes to dead logic cost no evaluation, and are there when that logic comes alive.
void mutate_until_live(CircuitUnit& unit, Dice& dice) {
  Gates gates = decode(unit);
  for (bool live = false; !live;) {
    const int index = dice.below(Circuit::gates);
    const int layer = index / Circuit::layer_gates;
    Gate& gate = gates[index];
    const int field = dice.below(Circuit::gate_inputs + 1);
    if (field == Circuit::gate_inputs) {
      gate.function ^= 1 + dice.below((1 << Circuit::function_bits) - 1);
      live = gate.live;
    } else {
      // Each layer's first source is a multiple of its number of sources.
      gate.sources[field] ^= 1 + dice.below((1 << Circuit::selector_bits(layer)) - 1);
      live = gate.live && field < inputs_read(gate.function);
    }
    encode(unit, index, gate);
  }
}

}  // namespace

CircuitBreed::Individual CircuitBreed::judged(const CircuitGenome& genome) const {
  Individual circuit{genome};
  for (int angle = 0; angle < leg_angles; ++angle) run_unit(circuit, angle, fitness.phase());
  circuit.judge(fitness);
  return circuit;
}

CircuitBreed::Individual CircuitBreed::random(Dice& dice) const {
  CircuitGenome genome;
  for (CircuitUnit& unit : genome) {
    for (std::uint8_t& byte : unit.stream) byte = dice.below(256);
    unit.prescaler = dice.below(prescalers);
  }
  return judged(genome);
}

// Fig. 15, for each unit: one crossover point in each layer, and then one byte drawn afresh.
CircuitBreed::Individual CircuitBreed::child(const Individual& first, const Individual& second,
                                             Dice& dice) const {
  CircuitGenome genome = first.genome;
  for (int angle = 0; angle < leg_angles; ++angle) {
    CircuitUnit& unit = genome[angle];
    const CircuitUnit& other = second.genome[angle];
    for (int layer = 0; layer < Circuit::layers; ++layer) {
      const int begin = Circuit::first_byte(layer);
      const int end = std::min(Circuit::first_byte(layer + 1), Circuit::stream_bytes);
      const int cut = begin + 1 + dice.below(end - begin - 1);
      std::copy_n(&other.stream[cut], end - cut, &unit.stream[cut]);
    }
    const int mutated = dice.below(Circuit::stream_bytes);
    unit.stream[mutated] = dice.below(256);
    if (dice.chance(0.5F)) unit.prescaler = other.prescaler;
    if (dice.chance(prescaler_mutation)) unit.prescaler = dice.below(prescalers);
  }
  return judged(genome);
}

CircuitBreed::Individual CircuitBreed::neighbour(const Individual& parent, Dice& dice) const {
  Individual circuit = parent;
  const int angle = dice.below(leg_angles);
  if (dice.chance(0.05F)) {
    circuit.genome[angle].prescaler = dice.below(prescalers);
  } else {
    mutate_until_live(circuit.genome[angle], dice);
  }
  run_unit(circuit, angle, fitness.phase());
  if (circuit.increments != parent.increments) circuit.judge(fitness);
  return circuit;
}

}  // namespace gaitsmith
