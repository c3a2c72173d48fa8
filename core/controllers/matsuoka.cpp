#include "core/controllers/matsuoka.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include <nlohmann/json.hpp>

#include "core/controllers/matsuoka_file.h"

namespace gaitsmith {
namespace {

std::vector<std::string> unit_names(const MatsuokaNetwork& network) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const int output : network.serves) {
    const std::string& joint = network.outputs[output].name;
    std::string name = joint;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = std::format("{}_{}", joint, copy);
    names.push_back(name);
  }
  return names;
}

Shape shape_of(const MatsuokaNetwork& network) {
  const bool has_servos = std::ranges::any_of(
      network.outputs, [](const Output& output) { return output.speed != Output::unlimited; });
  Shape shape{.outputs = network.outputs, .step = network.step, .fade_time = has_servos ? 1. : 0.};
  for (const std::string side : {"extensor", "flexor"}) {
    shape.inputs.push_back({.name = "tonic_" + side,
                            .help = "A factor on the drive of every " + side + " neuron.",
                            .minimum = 0,
                            .maximum = 2,
                            .usual = 1});
  }
  const std::vector<std::string> names = unit_names(network);
  for (const char* prefix : {"u_e_", "u_f_", "v_e_", "v_f_"}) {
    for (int unit = 0; unit < network.units(); ++unit) {
      shape.states.push_back({.name = prefix + names[unit],
                              .start = static_cast<float>(network.start[shape.states.size()]),
                              .output = network.outputs[network.serves[unit]].name});
    }
  }
  return shape;
}

Equations equations_for(const MatsuokaNetwork& network) {
  const runtime::Matsuoka sizes = runtime_sizes(network);
  Equations equations = equations_of<runtime::Matsuoka>(
      "matsuoka.h", "Matsuoka", sizes.units, sizes.couplings, sizes.outputs, sizes.substeps);
  equations.table = runtime_table(network);
  equations.scratch = 2 * sizes.states();
  return equations;
}

ControllerPtr load(const JsonNode& saved, const RobotPtr& /*robot*/) {
  return std::make_shared<MatsuokaCpg>(read_matsuoka(saved));
}

// One unit for each joint, which sways it about its standing angle. Coupled units alternate.
ControllerPtr make(const RobotPtr& robot) {
  MatsuokaNetwork network{.rise_time = 0.1,
                          .adaptation_time = 1.2,
                          .adaptation_gain = 5,
                          .mutual_inhibition = 3,
                          .outputs = joint_outputs(*robot)};
  const int units = static_cast<int>(network.outputs.size());
  for (int leg = 0; leg < std::ssize(robot->legs); ++leg) {
    const int hip = robot->first_joint(leg);
    if (leg > 0) network.couplings.push_back({robot->first_joint(leg - 1), hip, 0.75});
    for (int joint = 1; joint < std::ssize(robot->legs[leg].joints); ++joint) {
      network.couplings.push_back({hip + joint - 1, hip + joint, 0.75});
    }
  }
  constexpr double period = 2;
  network.readout.resize(2 * units * units);
  for (int unit = 0; unit < units; ++unit) {
    const Output& output = network.outputs[unit];
    // The two neurons differ by about 2.5 at most, and switch quickly.
    const double sway =
        std::min({4 * degree, 0.25 * (output.maximum - output.rest),
                  0.25 * (output.rest - output.minimum), output.speed * period / 60});
    network.serves.push_back(unit);
    network.bias.push_back(output.rest);
    network.readout[2 * units * unit + unit] = sway;
    network.readout[2 * units * unit + units + unit] = -sway;
  }
  network.start = alternating_start(network);
  tune_period(network, period);
  return std::make_shared<MatsuokaCpg>(std::move(network));
}

}  // namespace

MatsuokaCpg::MatsuokaCpg(MatsuokaNetwork network)
    : Controller(shape_of(network), equations_for(network)),
      network_(std::move(network)),
      sizes_(runtime_sizes(network_)),
      table_(runtime_table(network_)) {}

Json MatsuokaCpg::save() const { return matsuoka_json(network_); }

void MatsuokaCpg::rates(std::span<const double> state, std::span<const double> inputs,
                        std::span<double> result) const {
  sizes_.rates(table_.data(), state.data(), inputs.data(), result.data());
}

Family matsuoka_family() {
  return {.kind = "matsuoka", .label = "Matsuoka CPG", .load = load, .make = make};
}

}  // namespace gaitsmith
