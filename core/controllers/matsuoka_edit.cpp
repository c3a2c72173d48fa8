// What the user can set on a Matsuoka CPG, and whether the robot can follow the result.
#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/error.h"
#include "core/controllers/matsuoka.h"

namespace gaitsmith {
namespace {

// A fitted output strays a little from a target that is just within the limits. The output stage
// trims that much without spoiling the gait.
constexpr double speed_allowance = 1.25;
constexpr double range_allowance = 0.1;

double strongest_coupling(const MatsuokaNetwork& network) {
  double strongest = 0;
  for (const auto& coupling : network.couplings) strongest = std::max(strongest, coupling.weight);
  return strongest;
}

struct Demand {
  double speed = 0;      // over the servo's
  double overshoot = 0;  // past the range, as a share of it
};

// What one cycle asks of each joint, before the output stage.
std::vector<Demand> demands_of(const MatsuokaNetwork& network) {
  const runtime::Matsuoka sizes = runtime_sizes(network);
  const std::vector<float> table = runtime_table(network);
  Integrator integrator(network);
  std::vector<float> state(network.start.begin(), network.start.end());
  std::vector<float> angles(sizes.outputs);
  sizes.read_out(table.data(), state.data(), angles.data());
  std::vector<Demand> demands(sizes.outputs);
  for (long left = std::lround(network.period / network.step); left > 0; --left) {
    const std::vector<float> before = angles;
    for (int i = 0; i < network.substeps; ++i) integrator.advance(state);
    sizes.read_out(table.data(), state.data(), angles.data());
    for (int i = 0; i < sizes.outputs; ++i) {
      const Output& output = network.outputs[i];
      if (output.speed == Output::unlimited) continue;
      const double past = std::max(angles[i] - output.maximum, output.minimum - angles[i]);
      const double range = std::max<double>(output.maximum - output.minimum, degree);
      demands[i].overshoot = std::max(demands[i].overshoot, past / range);
      demands[i].speed =
          std::max(demands[i].speed, std::abs(angles[i] - before[i]) / network.step / output.speed);
    }
  }
  return demands;
}

}  // namespace

Parameters MatsuokaCpg::parameters() const {
  Parameters parameters;
  const auto add = [&](Parameter parameter, double value) {
    parameter.value = value;
    parameter.minimum = std::min(parameter.minimum, value);
    parameter.maximum = std::max(parameter.maximum, value);
    if (!parameters.empty()) parameter.group = "Oscillators";
    parameters.add(std::move(parameter));
  };
  add({"period", "Period", "The time of one cycle; it scales both time constants.", Unit::second,
       0.05, 10},
      network_.period > 0 ? network_.period : estimated_period(network_));
  add({"time_ratio", "Time ratio", "Ta / Tr: how much slower a neuron tires than it responds.",
       Unit::none, 1, 60},
      network_.adaptation_time / network_.rise_time);
  add({"adaptation_gain", "Adaptation gain", "Beta: how strongly a firing neuron tires.",
       Unit::none, 0, 20},
      network_.adaptation_gain);
  add({"mutual_inhibition", "Mutual inhibition",
       "wfe: how strongly a unit's extensor and flexor hold each other back.", Unit::none, 0, 10},
      network_.mutual_inhibition);
  if (const double strongest = strongest_coupling(network_); strongest > 0) {
    add({"coupling", "Coupling", "The strongest weight between units; the others scale with it.",
         Unit::none, 0.01, 4},
        strongest);
  }
  return parameters;
}

ControllerPtr MatsuokaCpg::with(const Parameters& edited) const {
  Parameters only_period = parameters();
  if (edited == only_period) return shared_from_this();
  MatsuokaNetwork network = network_;
  only_period.set("period", edited["period"]);
  if (edited != only_period) {
    network.adaptation_time = network.rise_time * edited["time_ratio"];
    network.adaptation_gain = edited["adaptation_gain"];
    network.mutual_inhibition = edited["mutual_inhibition"];
    if (edited.has("coupling")) {
      const double factor = edited["coupling"] / only_period["coupling"];
      for (auto& coupling : network.couplings) coupling.weight *= factor;
    }
    if (network.period == 0) network.start = alternating_start(network);
    network.period = 0;  // no longer known
  }
  tune_period(network, edited["period"]);
  return std::make_shared<MatsuokaCpg>(std::move(network));
}

void MatsuokaCpg::require_usable(const std::string& place,
                                 const std::vector<std::string>& suspects) const {
  if (network_.period == 0 && !suspects.empty()) {
    throw Error(place, "With these values the network has no steady rhythm.",
                std::format("Keep mutual_inhibition above {:.3g}, and adaptation_gain above "
                            "mutual_inhibition + {:.3g} - 1.",
                            1 + network_.rise_time / network_.adaptation_time,
                            greatest_coupling_sum(network_)));
  }
  const std::vector<Demand> demands = demands_of(network_);
  const auto name = [&](auto demand) { return network_.outputs[demand - demands.begin()].name; };
  const auto farthest = std::ranges::max_element(demands, {}, &Demand::overshoot);
  if (farthest->overshoot > range_allowance) {
    throw Error(place, std::format("The network drives {} far past its range.", name(farthest)),
                "Change the oscillators less, or train it again.");
  }
  const auto fastest = std::ranges::max_element(demands, {}, &Demand::speed);
  if (fastest->speed > speed_allowance) {
    throw Error(place,
                std::format("The network drives {} at {:.2g} times its servo's speed.",
                            name(fastest), fastest->speed),
                std::format("Set period to {} or more, or train it again.",
                            stored_text(network_.period * fastest->speed, Unit::second)));
  }
}

}  // namespace gaitsmith
