// Evolvable hardware: a controller whose legs are driven by evolved circuits.
#pragma once

#include "core/controllers/evolved/circuit_unit.h"
#include "core/controllers/evolved/evolved_controller.h"
#include "core/controllers/family.h"

namespace gaitsmith {

class EhwController : public EvolvedController {
 public:
  using Genome = CircuitGenome;

  // Throws Error on a prescaler over 15.
  EhwController(const LegPlan& plan, LegGenomes<Genome> genomes, Stepping stepping = {});
  static ControllerPtr load(const JsonNode& saved, const RobotPtr& robot);

  const LegGenomes<Genome>& genomes() const { return genomes_; }
  const Genome& genome(int leg, int phase) const {
    return genomes_[plan().legs[leg].design][phase];
  }

  std::string kind() const override { return "ehw"; }
  Json save() const override;
  ControllerPtr with(const Parameters& edited) const override;

 private:
  static Brain brain_of(const LegGenomes<Genome>& genomes);

  LegGenomes<Genome> genomes_;
};

Family ehw_family();

}  // namespace gaitsmith
