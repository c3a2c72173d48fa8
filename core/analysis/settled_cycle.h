// The cycle that a controller falls into when it runs free. The other analyses start from it.
#pragma once

#include <stop_token>

#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

inline constexpr int free_cycles = 100;

struct SettledCycle {
  Stepper start;        // at time 0 of the table
  double period = 0;    // measured; 0 if the motion dies away or never repeats
  double duration = 0;  // the period; without one, the controller's own figure, or else 1 s
  // `time`, the outputs, then the family's states, at each step from 0 to just past `duration`.
  Table table;
};

// Runs on for that many cycles, with the inputs held. A dozen give the period to about 0.01% once
// the transient is over. Here and in every analysis, a result after a stop is to be thrown away.
SettledCycle settle(Stepper stepper, int cycles = free_cycles, const std::stop_token& stop = {});

// The same from a reset, under the usual inputs.
SettledCycle settle(ControllerPtr controller, int cycles = free_cycles,
                    const std::stop_token& stop = {});

}  // namespace gaitsmith
