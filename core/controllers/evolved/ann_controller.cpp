#include "core/controllers/evolved/ann_controller.h"

#include <algorithm>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

using runtime::Ann;

AnnGenome read_genome(const JsonNode& node) {
  AnnGenome genome;
  std::ranges::transform(
      node.list(Ann::genes, Ann::genes), genome.begin(), [](const JsonNode& gene) {
        return static_cast<std::int8_t>(gene.integer(-Ann::largest_gene, Ann::largest_gene));
      });
  return genome;
}

}  // namespace

AnnSignals signals_of(const AnnGenome& genome, int phase, int step) {
  AnnSignals result{.inputs = {Ann::phase_input(phase), static_cast<float>(step + 1)}};
  Ann::respond(genome.data(), phase, result.inputs[1], result.hidden.data(), result.changes.data());
  return result;
}

AnnController::AnnController(const LegPlan& plan, LegGenomes<Genome> genomes, Stepping stepping)
    : EvolvedController(plan, brain_of(genomes), stepping), genomes_(std::move(genomes)) {}

AnnController::Brain AnnController::brain_of(const LegGenomes<Genome>& genomes) {
  Brain brain{.trace = runtime::AnnWalker::trace<float, const float*>,
              .equations = [](int legs, int designs, int pace, int interpolate) {
                return equations_of<runtime::AnnWalker>("ann.h", "AnnWalker", legs, designs, pace,
                                                        interpolate);
              }};
  const auto too_large = [](std::int8_t gene) { return std::abs(gene) > Ann::largest_gene; };
  for (const auto& pair : genomes) {
    auto& genes = brain.genes.emplace_back();
    for (int phase = 0; phase < runtime::leg_phases; ++phase) {
      if (std::ranges::any_of(pair[phase], too_large)) {
        throw Error("genomes", "A weight is too large.", "Give -10 to 10 tenths.");
      }
      genes[phase].assign_range(pair[phase]);
    }
  }
  return brain;
}

ControllerPtr AnnController::load(const JsonNode& saved, const RobotPtr& /*robot*/) {
  const LegPlan plan = read_plan(saved);
  LegGenomes<Genome> genomes;
  for (const JsonNode& pair : saved["genomes"].list(plan.designs.size(), plan.designs.size())) {
    genomes.push_back({read_genome(pair["ground"]), read_genome(pair["air"])});
  }
  return std::make_shared<AnnController>(plan, std::move(genomes), read_stepping(saved));
}

Json AnnController::save() const {
  Json json = save_without_genomes();
  for (const auto& [ground, air] : genomes_) {
    json["genomes"].push_back({{"ground", ground}, {"air", air}});
  }
  return json;
}

ControllerPtr AnnController::with(const Parameters& edited) const {
  return std::make_shared<AnnController>(plan(), genomes_, stepping_of(edited));
}

Family ann_family() {
  return {.kind = "ann", .label = "Evolved network", .load = AnnController::load};
}

}  // namespace gaitsmith
