// The 2-4-3 network of Borrett and Beckerleg (section 4.2).
#ifndef GAITSMITH_RUNTIME_ANN_H
#define GAITSMITH_RUNTIME_ANN_H

#include "evolved.h"

namespace gaitsmith {
namespace runtime {

// A gene is a weight in tenths, from -10 to 10. Each hidden neuron has those of the phase and the
// step and then its bias; each output neuron has those of the hidden ones and then its bias.
struct Ann {
  static constexpr int hidden_neurons = 4;
  static constexpr int per_hidden = 3;
  static constexpr int per_output = hidden_neurons + 1;
  static constexpr int hidden_genes = hidden_neurons * per_hidden;
  static constexpr int genes = hidden_genes + leg_angles * per_output;
  static constexpr int largest_gene = 10;
  static constexpr int output_gain = 22;  // degrees, eq. 14

  static constexpr float phase_input(int phase) { return phase == ground_phase ? -4.5f : 4.5f; }

  // Eq. 12 is tanh(x / 6); the sum here is in tenths. Lambert's continued fraction is within 1e-6
  // of it over all that the weights can reach, and rounds alike on every processor and in lanes.
  template <class Real>
  static Real activation(const Real& sum) {
    const Real x = sum * (1.0f / 60);
    const Real s = x * x;
    return x * (((s + 378.0f) * s + 17325.0f) * s + 135135.0f) /
           (((s * 28.0f + 3150.0f) * s + 62370.0f) * s + 135135.0f);
  }

  // Eqs. 11 to 14. `count` is the step, from 1 to 10; `change` is in degrees.
  template <class Real, class Table>
  static void respond(Table gene, int phase, const Real& count, Real* hidden, Real* change) {
    for (int i = 0; i < hidden_neurons; ++i) {
      const Table weight = gene + i * per_hidden;
      const float steady = float(weight[0]) * phase_input(phase) + float(weight[2]);
      hidden[i] = activation<Real>(count * float(weight[1]) + steady);
    }
    for (int i = 0; i < leg_angles; ++i) {
      const Table weight = gene + (hidden_genes + i * per_output);
      Real sum = hidden[0] * float(weight[0]) + float(weight[hidden_neurons]);
      for (int j = 1; j < hidden_neurons; ++j) sum = sum + hidden[j] * float(weight[j]);
      change[i] = activation(sum) * static_cast<float>(output_gain);
    }
  }

  template <class Real, class Table>
  static void increments(Table genome, int phase, Real* change) {
    for (int step = 0; step < phase_steps; ++step) {
      Real hidden[hidden_neurons];
      Real output[leg_angles];
      respond(genome, phase, Real(step + 1), hidden, output);
      for (int i = 0; i < leg_angles; ++i) change[i * phase_steps + step] = output[i];
    }
  }
};

using AnnWalker = EvolvedWalker<Ann>;

}  // namespace runtime
}  // namespace gaitsmith

#endif
