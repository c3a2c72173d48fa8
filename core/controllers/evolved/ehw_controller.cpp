#include "core/controllers/evolved/ehw_controller.h"

#include <charconv>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

constexpr int largest_prescaler = 15;

Json unit_json(const CircuitUnit& unit) {
  std::string digits;
  for (const std::uint8_t byte : unit.stream) digits += std::format("{:02x}", byte);
  return {{"stream", digits}, {"prescaler", unit.prescaler}};
}

CircuitUnit read_unit(const JsonNode& node) {
  CircuitUnit unit;
  unit.prescaler = static_cast<std::uint8_t>(node["prescaler"].integer(0, largest_prescaler));
  const std::string digits = node["stream"].text();
  bool valid = digits.size() == 2 * unit.stream.size();
  for (std::size_t i = 0; valid && i < unit.stream.size(); ++i) {
    const char* const pair = &digits[2 * i];
    valid = std::from_chars(pair, pair + 2, unit.stream[i], 16).ptr == pair + 2;
  }
  if (!valid) node["stream"].fail("A bit stream is 83 bytes, as 166 hexadecimal digits.");
  return unit;
}

}  // namespace

EhwController::EhwController(const LegPlan& plan, LegGenomes<Genome> genomes, Stepping stepping)
    : EvolvedController(plan, brain_of(genomes), stepping), genomes_(std::move(genomes)) {}

EhwController::Brain EhwController::brain_of(const LegGenomes<Genome>& genomes) {
  Brain brain{.trace = runtime::CircuitWalker::trace<float, const float*>,
              .equations = [](int legs, int designs, int pace, int interpolate) {
                return equations_of<runtime::CircuitWalker>("circuit.h", "CircuitWalker", legs,
                                                            designs, pace, interpolate);
              }};
  for (const auto& pair : genomes) {
    auto& genes = brain.genes.emplace_back();
    for (int phase = 0; phase < runtime::leg_phases; ++phase) {
      for (const CircuitUnit& unit : pair[phase]) {
        if (unit.prescaler > largest_prescaler) {
          throw Error("genomes", "A prescaler does not fit its four bits.", "Give 0 to 15.");
        }
        genes[phase].append_range(unit.stream);
        genes[phase].push_back(unit.prescaler);
      }
    }
  }
  return brain;
}

ControllerPtr EhwController::load(const JsonNode& saved, const RobotPtr& /*robot*/) {
  const LegPlan plan = read_plan(saved);
  const auto read_genome = [](const JsonNode& node) {
    const std::vector<JsonNode> units = node.list(3, 3);
    return Genome{read_unit(units[0]), read_unit(units[1]), read_unit(units[2])};
  };
  LegGenomes<Genome> genomes;
  for (const JsonNode& pair : saved["genomes"].list(plan.designs.size(), plan.designs.size())) {
    genomes.push_back({read_genome(pair["ground"]), read_genome(pair["air"])});
  }
  return std::make_shared<EhwController>(plan, std::move(genomes), read_stepping(saved));
}

Json EhwController::save() const {
  Json json = save_without_genomes();
  for (const auto& [ground, air] : genomes_) {
    Json& pair = json["genomes"].emplace_back();
    for (const CircuitUnit& unit : ground) pair["ground"].push_back(unit_json(unit));
    for (const CircuitUnit& unit : air) pair["air"].push_back(unit_json(unit));
  }
  return json;
}

ControllerPtr EhwController::with(const Parameters& edited) const {
  return std::make_shared<EhwController>(plan(), genomes_, stepping_of(edited));
}

Family ehw_family() {
  return {.kind = "ehw", .label = "Evolved circuit", .load = EhwController::load};
}

}  // namespace gaitsmith
