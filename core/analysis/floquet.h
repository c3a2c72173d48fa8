// Floquet multipliers: the factors by which small departures from a cycle change in one period.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/analysis/settled_cycle.h"
#include "core/controllers/capabilities.h"

namespace gaitsmith {

struct Floquet {
  double period = 0;  // of the continuous field, which a stepped controller only approximates
  // Moduli, largest first. One is 1, for a shift along the cycle; if the others are under 1, the
  // cycle is stable.
  std::vector<double> multipliers;

  // The largest but for that one.
  double slowest() const;
};

// For the closed orbit that the field reaches from `state`, whose period is roughly known. Nothing
// if it reaches none.
std::optional<Floquet> floquet(const VectorField& field, std::vector<double> state,
                               std::span<const double> inputs, double rough_period,
                               const std::stop_token& stop = {});

// Nothing, too, if the controller is no VectorField or has no period.
std::optional<Floquet> floquet(const SettledCycle& settled, const std::stop_token& stop = {});

}  // namespace gaitsmith
