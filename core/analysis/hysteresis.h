// Sweeps an input or a parameter of any controller there and back, and finds where a signal jumps.
#pragma once

#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

// An input or a parameter, and a stretch of its values.
struct SweptRange {
  std::string name;
  double from = 0;
  double to = 0;

  bool operator==(const SweptRange&) const = default;
};

// Inputs and parameters with the values that they keep. Other inputs keep their usual ones.
using Holds = std::vector<std::pair<std::string, double>>;

struct HysteresisSweep {
  SweptRange swept;
  std::string watch;  // an output or a state
  Holds holds;
  int points = 401;  // each way

  bool operator==(const HysteresisSweep&) const = default;
};

struct Hysteresis {
  struct Switch {
    double at = 0;
    double before = 0;  // the watched signal, or the middle of its envelope
    double after = 0;
  };
  struct Branch {
    std::vector<double> low, high;  // the envelope at each value; equal if the signal is still
    std::vector<Switch> switches;   // in the order in which the sweep meets them

    std::vector<double> middle() const;
    std::vector<double> places() const;  // of the switches
  };

  std::vector<double> values;  // of what is swept, from least to greatest
  Branch rising, falling;
  Unit swept_unit = Unit::none;
  Unit watched_unit = Unit::none;
  bool oscillates = false;
  int unsettled = 0;  // points at which the signal was still changing when the time was up
};

// Starts from a reset at `from`, and lets the signal settle at each point. A switching point is a
// jump that does not shrink when the step across it does, so it does not depend on `points`.
// Throws Error on an unknown name or a value out of range.
Hysteresis hysteresis(const ControllerPtr& controller, const HysteresisSweep& sweep,
                      const std::stop_token& stop = {});

// What it came to, in a sentence or two.
std::string hysteresis_verdict(const HysteresisSweep& sweep, const Hysteresis& result);

}  // namespace gaitsmith
