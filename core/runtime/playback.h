// Plays a stored cycle over and over.
#ifndef GAITSMITH_RUNTIME_PLAYBACK_H
#define GAITSMITH_RUNTIME_PLAYBACK_H

#include "scalar.h"
#include "spline.h"

namespace gaitsmith {
namespace runtime {

// The state is the phase. The table holds each track's samples in turn, evenly spaced in phase.
struct Playback {
  int tracks;
  int samples;  // of each track
  int steps;    // in one cycle

  template <class Real, class Table>
  void step(Table table, Real* state, const Real* /*inputs*/, Real* outputs,
            Real* /*scratch*/) const {
    state[0] = next_phase(state[0], Real(steps));
    for (int i = 0; i < tracks; ++i) {
      outputs[i] = closed_spline(table + i * samples, samples, state[0]);
    }
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
