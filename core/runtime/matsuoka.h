// A network of Matsuoka oscillators with an affine readout: eqs. 1-6 of Szadkowski, Cizek and
// Faigl, "Learning Central Pattern Generator Network with Back-Propagation Algorithm", ITAT 2018.
#ifndef GAITSMITH_RUNTIME_MATSUOKA_H
#define GAITSMITH_RUNTIME_MATSUOKA_H

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

// Each unit is an extensor and a flexor neuron. The state holds u of every extensor, u of every
// flexor, and then v in the same order. The two inputs are factors on the tonic inputs. A step
// needs scratch memory for two states.
struct Matsuoka {
  int units;
  int couplings;
  int outputs;
  int substeps;

  // The table starts with these.
  enum {
    rise_rate,          // 1 / Tr
    adaptation_rate,    // 1 / Ta
    adaptation_gain,    // beta
    mutual_inhibition,  // wfe
    tonic_extensor,     // ce
    tonic_flexor,       // cf
    substep_time,
    shared_values
  };
  // Then come these for each coupling, the bias of each output, and for each neuron its weight in
  // each output.
  enum { first_unit, second_unit, coupling_weight, per_coupling };

  int neurons() const { return 2 * units; }
  int states() const { return 4 * units; }

  // Eqs. 1-5: the rate of change of each state.
  template <class Real, class Table>
  void rates(Table table, const Real* state, const Real* inputs, Real* result) const {
    const Real rise(table[rise_rate]);
    const Real adaptation(table[adaptation_rate]);
    const Real beta(table[adaptation_gain]);
    const Real wfe(table[mutual_inhibition]);
    const Real ce = inputs[0] * Real(table[tonic_extensor]);
    const Real cf = inputs[1] * Real(table[tonic_flexor]);
    const Real* const u = state;
    const Real* const v = state + neurons();
    Real* const du = result;
    Real* const dv = result + neurons();

    for (int e = 0, f = units; e < units; ++e, ++f) {
      const Real ue = u[e], uf = u[f], ve = v[e], vf = v[f];
      du[e] = rise * (ce - ue - wfe * rectify(uf) - beta * ve);
      du[f] = rise * (cf - uf - wfe * rectify(ue) - beta * vf);
      dv[e] = adaptation * (rectify(ue) - ve);
      dv[f] = adaptation * (rectify(uf) - vf);
    }
    for (int k = 0; k < couplings; ++k) {
      const Table coupling = table + (shared_values + per_coupling * k);
      const int i = static_cast<int>(coupling[first_unit]);
      const int j = static_cast<int>(coupling[second_unit]);
      const Real w = rise * Real(coupling[coupling_weight]);
      for (int side = 0; side < neurons(); side += units) {
        du[side + i] = du[side + i] - w * rectify(u[side + j]);
        du[side + j] = du[side + j] - w * rectify(u[side + i]);
      }
    }
  }

  // One step of the state, by the midpoint rule.
  template <class Real, class Table>
  void advance(Table table, Real* state, const Real* inputs, Real* scratch) const {
    const Real whole(table[substep_time]);
    const Real half = Real(0.5f) * whole;
    Real* const slope = scratch;
    Real* const middle = scratch + states();
    for (int substep = 0; substep < substeps; ++substep) {
      rates(table, state, inputs, slope);
      for (int i = 0; i < states(); ++i) middle[i] = state[i] + half * slope[i];
      rates(table, middle, inputs, slope);
      for (int i = 0; i < states(); ++i) state[i] = state[i] + whole * slope[i];
    }
  }

  // Eq. 6.
  template <class Real, class Table>
  void read_out(Table table, const Real* state, Real* result) const {
    Table row = table + (shared_values + per_coupling * couplings);
    for (int j = 0; j < outputs; ++j) result[j] = Real(row[j]);
    for (int i = 0; i < neurons(); ++i) {
      row = row + outputs;
      const Real u = state[i];
      for (int j = 0; j < outputs; ++j) result[j] = result[j] + Real(row[j]) * u;
    }
  }

  // A state that is no number would stay so, and a unit whose two neurons are exactly alike, as
  // when all is zero, would never start to oscillate.
  template <class Real>
  void revive(Real* state) const {
    for (int i = 0; i < states(); ++i) {
      state[i] = select(magnitude(state[i]) < Real(1e4f), state[i], Real(0));
    }
    for (int e = 0; e < units; ++e) {
      state[e] = select(state[e] == state[units + e], Real(state[e] + Real(1e-6f)), state[e]);
    }
  }

  template <class Real, class Table>
  void step(Table table, Real* state, const Real* inputs, Real* result, Real* scratch) const {
    revive(state);
    advance(table, state, inputs, scratch);
    read_out(table, state, result);
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
