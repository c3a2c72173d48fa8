// Whether a controller finds its way back to its cycle after a kick, or from a random state.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/settled_cycle.h"

namespace gaitsmith {

// Recovered: within so many cycles, a whole cycle of output is this near to the undisturbed one, by
// the measure of cycle_error.h.
inline constexpr int recovery_cycles = 30;
inline constexpr double recovery_distance = 0.01;
inline constexpr int kick_phases = 16;

struct Kick {
  double size = 0.5;
  int leg = -1;  // -1 for the whole body
};

// A kick adds its size to the dynamic states. A controller that has none, such as a designed gait,
// has its joints knocked by that many radians instead, and the output stage brings them back.
bool has_dynamic_states(const Controller& controller);

// The places of those states. Empty if none of them serves that leg.
std::vector<int> kicked_states(const Controller& controller, const Robot& robot, int leg);

// Throws Error if there is no state to kick.
void apply_kick(std::span<float> state, const Controller& controller, const Robot& robot,
                const Kick& kick);

struct Recovery {
  bool recovered = false;
  double seconds =
      0;  // until the first cycle that is near enough begins; else all that was allowed
};

struct KickResponse {
  bool recovered = false;        // at every phase
  double seconds = 0;            // at the worst phase
  int worst = 0;                 // that phase's place in `phases`
  std::vector<Recovery> phases;  // evenly spread over the cycle
};

// The phases run in parallel.
KickResponse kick_response(const SettledCycle& settled, const Robot& robot, const Kick& kick,
                           int phases = kick_phases, const std::stop_token& stop = {});

// `time` since a kick at that phase (0 to 1), and the `distance` of the cycle that begins then from
// the undisturbed one (Szadkowski et al., Fig. 4). It ends a little after the recovery.
Table kick_curve(const SettledCycle& settled, const Robot& robot, const Kick& kick, double phase,
                 const std::stop_token& stop = {});

struct RandomStarts {
  int recovered = 0;
  double seconds = 0;  // the longest that one of those took
  std::vector<Recovery> starts;

  double share() const { return recovered / static_cast<double>(starts.size()); }
};

// Runs in parallel; the result depends on the seed alone. Throws Error if there are no dynamic
// states. They are drawn from -1 to 1, unless the controller is a VectorField that says otherwise.
RandomStarts random_starts(const SettledCycle& settled, int count, std::uint32_t seed,
                           const std::stop_token& stop = {});

}  // namespace gaitsmith
