#include "core/controllers/matsuoka_file.h"

#include <ranges>

#include <nlohmann/json.hpp>

namespace gaitsmith {

Json matsuoka_json(const MatsuokaNetwork& network) {
  Json json{{"rise_time", network.rise_time},
            {"adaptation_time", network.adaptation_time},
            {"adaptation_gain", network.adaptation_gain},
            {"mutual_inhibition", network.mutual_inhibition},
            {"tonic_extensor", network.tonic_extensor},
            {"tonic_flexor", network.tonic_flexor},
            {"step", network.step},
            {"substeps", network.substeps},
            {"period", network.period},
            {"outputs", outputs_json(network.outputs)},
            {"serves", network.serves},
            {"start", network.start},
            {"bias", network.bias},
            {"couplings", Json::array()},
            {"readout", Json::array()}};
  for (const auto& [first, second, weight] : network.couplings) {
    json["couplings"].push_back({first, second, weight});
  }
  for (const auto row : network.readout | std::views::chunk(2 * network.units())) {
    json["readout"].push_back(std::vector(row.begin(), row.end()));
  }
  return json;
}

MatsuokaNetwork read_matsuoka(const JsonNode& saved) {
  MatsuokaNetwork network;
  network.rise_time = saved["rise_time"].number(1e-6, 1e6);
  network.adaptation_time = saved["adaptation_time"].number(1e-6, 1e6);
  network.adaptation_gain = saved["adaptation_gain"].number(0, 1e3);
  network.mutual_inhibition = saved["mutual_inhibition"].number(0, 1e3);
  network.tonic_extensor = saved["tonic_extensor"].number(1e-3, 100);
  network.tonic_flexor = saved["tonic_flexor"].number(1e-3, 100);
  network.step = saved["step"].number(1e-6, longest_step * (1 + 1e-6));
  network.substeps = static_cast<int>(saved["substeps"].integer(1, 1000));
  network.period = saved["period"].number(0, 1e5 * network.step);
  network.outputs = read_outputs(saved["outputs"]);

  const std::size_t outputs = network.outputs.size();
  for (const JsonNode& output : saved["serves"].list(1, MatsuokaNetwork::most_units)) {
    network.serves.push_back(static_cast<int>(output.integer(0, std::ssize(network.outputs) - 1)));
  }
  const int units = network.units();
  network.start = saved["start"].numbers(4 * units);
  network.bias = saved["bias"].numbers(outputs);
  for (const JsonNode& entry : saved["couplings"].list(0, units * (units - 1) / 2)) {
    const std::vector<JsonNode> values = entry.list(3, 3);
    const auto first = static_cast<int>(values[0].integer(0, units - 1));
    const auto second = static_cast<int>(values[1].integer(0, units - 1));
    if (first == second) entry.fail("A unit cannot be coupled to itself.");
    network.couplings.push_back({first, second, values[2].number(0, 1e3)});
  }
  for (const JsonNode& row : saved["readout"].list(outputs, outputs)) {
    network.readout.append_range(row.numbers(2 * units));
  }
  return network;
}

}  // namespace gaitsmith
