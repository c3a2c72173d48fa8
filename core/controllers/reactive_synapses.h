// A reactive controller's network as a list of connections, for drawing it.
#pragma once

#include <string>
#include <vector>

#include "core/controllers/reactive.h"

namespace gaitsmith {

// Each neuron gives the tanh of the sum of weight times signal over the synapses that lead to it.
struct Synapse {
  std::string from;  // a state or an input; empty for a bias
  std::string to;    // a state
  double weight = 0;
  std::string gate;  // if any, the weight counts by 1 less this state
};

// Of all neurons. I1_used to I5_used are chosen and not summed, so none leads to them.
std::vector<Synapse> reactive_synapses(const ReactiveController& controller);

}  // namespace gaitsmith
