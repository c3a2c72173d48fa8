// What a controller does when its inputs jump (Szadkowski et al., Fig. 8).
#pragma once

#include <string>
#include <vector>

#include "core/analysis/settled_cycle.h"

namespace gaitsmith {

struct InputStep {
  double time = 0;
  std::string input;
  double value = 0;  // from then on
};

struct StepResponse {
  Table table;  // `time`, the outputs, the family's states, then the inputs, at each step
  Stepper end;  // settle this for the cycle that the new inputs lead to
};

// Runs on from the settled cycle. Throws Error on an unknown input or a value out of its range.
StepResponse step_response(const SettledCycle& settled, std::vector<InputStep> steps,
                           double seconds, const std::stop_token& stop = {});

}  // namespace gaitsmith
