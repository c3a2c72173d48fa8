// A controller whose legs are driven by evolved 2-4-3 networks.
#pragma once

#include <cstdint>

#include "core/controllers/evolved/evolved_controller.h"
#include "core/controllers/family.h"
#include "core/runtime/ann.h"

namespace gaitsmith {

// Weights in tenths, in the order that runtime::Ann describes.
using AnnGenome = std::array<std::int8_t, runtime::Ann::genes>;

struct AnnSignals {
  std::array<float, 2> inputs{};                             // the phase, and the step from 1
  std::array<float, runtime::Ann::hidden_neurons> hidden{};  // -1 to 1
  std::array<float, runtime::leg_angles> changes{};          // degrees
};

// The step goes from 0 to 9.
AnnSignals signals_of(const AnnGenome& genome, int phase, int step);

class AnnController : public EvolvedController {
 public:
  using Genome = AnnGenome;

  // Throws Error on a gene outside -10 to 10.
  AnnController(const LegPlan& plan, LegGenomes<Genome> genomes, Stepping stepping = {});
  static ControllerPtr load(const JsonNode& saved, const RobotPtr& robot);

  const LegGenomes<Genome>& genomes() const { return genomes_; }
  const Genome& genome(int leg, int phase) const {
    return genomes_[plan().legs[leg].design][phase];
  }

  std::string kind() const override { return "ann"; }
  Json save() const override;
  ControllerPtr with(const Parameters& edited) const override;

 private:
  static Brain brain_of(const LegGenomes<Genome>& genomes);

  LegGenomes<Genome> genomes_;
};

Family ann_family();

}  // namespace gaitsmith
