// One step of any controller: its family's equations between a guard on the inputs and the output
// stage that protects the servos.
//
// A family is an aggregate of ints, its sizes, with one member function:
//
//   template <class Real, class Table>
//   void step(Table table, Real* state, const Real* inputs, Real* outputs, Real* scratch) const;
//
// A Table is a read-only view of floats that has [index] and + offset: a pointer, or a reader of
// flash memory.
#ifndef GAITSMITH_RUNTIME_CONTROLLER_H
#define GAITSMITH_RUNTIME_CONTROLLER_H

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

// The table holds the fade per step, three values for each input, four for each output, and then
// the family's own. The state holds the family's own, the last outputs, and the fade. The scratch
// memory holds the guarded inputs, and then the family's own.
struct Layout {
  int inputs;
  int family_states;
  int outputs;

  enum { input_low, input_high, input_idle, per_input };
  enum { output_low, output_high, output_rest, output_most_change, per_output };

  int input_at(int input) const { return 1 + per_input * input; }
  int output_at(int output) const { return input_at(inputs) + per_output * output; }
  int family_at() const { return output_at(outputs); }
};

// Fades in from the resting pose, clamps to each joint's range, then limits to its servo's speed.
// Whatever the state holds, an output is a number inside its range.
template <class Real, class Table>
void output_stage(const Layout& layout, Table table, Real* state, Real* outputs) {
  Real* const last = state + layout.family_states;
  Real& fade = last[layout.outputs];
  fade = limit(Real(fade + Real(table[0])), Real(0), Real(1));
  const Real held_back = Real(1) - smooth_step(fade);
  for (int i = 0; i < layout.outputs; ++i) {
    const Table joint = table + layout.output_at(i);
    const Real low(joint[Layout::output_low]);
    const Real high(joint[Layout::output_high]);
    const Real rest(joint[Layout::output_rest]);
    const Real before = limit(number_or(last[i], rest), low, high);
    const Real wanted = limit(number_or(outputs[i], before), low, high);
    const Real faded = limit(Real(wanted + held_back * (rest - wanted)), low, high);
    last[i] = outputs[i] = approach(before, faded, Real(joint[Layout::output_most_change]));
  }
}

template <class Family, class Real, class Table>
void step_controller(const Family& family, const Layout& layout, Table table, Real* state,
                     const Real* inputs, Real* outputs, Real* scratch) {
  for (int i = 0; i < layout.inputs; ++i) {
    const Table input = table + layout.input_at(i);
    scratch[i] = limit(number_or(inputs[i], Real(input[Layout::input_idle])),
                       Real(input[Layout::input_low]), Real(input[Layout::input_high]));
  }
  const Real* const guarded = scratch;
  family.step(table + layout.family_at(), state, guarded, outputs, scratch + layout.inputs);
  output_stage(layout, table, state, outputs);
}

}  // namespace runtime
}  // namespace gaitsmith

#endif
