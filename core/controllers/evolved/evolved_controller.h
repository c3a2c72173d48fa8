// What the evolved circuit and the evolved network share. Their inputs are forward and turn, and
// their states are those of runtime::Sequencer.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/controllers/controller.h"
#include "core/controllers/evolved/leg_plan.h"

namespace gaitsmith {

struct Stepping {
  double step_time = 0.08;  // s, at a full command; lengthened if the servos cannot follow
  bool interpolate = true;
};

// A leg's angles at the start of a phase and after each step. The last is the next phase's start.
using PhasePath = std::array<LegPose, runtime::phase_steps + 1>;

// One genome for each phase, for each design of leg.
template <class Genome>
using LegGenomes = std::vector<std::array<Genome, runtime::leg_phases>>;

struct LegMoment {
  int phase = 0;    // runtime::ground_phase or air_phase
  int step = 0;     // under way, 0 to 9
  double part = 0;  // of that step, 0 up to 1
};

class EvolvedController : public Controller {
 public:
  static constexpr double tick = longest_step;  // s between two calls of the sequencer

  const LegPlan& plan() const { return plan_; }
  const Stepping& stepping() const { return motion_.stepping; }
  int pace() const { return motion_.pace; }  // see runtime::Sequencer::advance
  const PhasePath& path(int design, int phase) const { return motion_.paths[design][phase]; }
  LegMoment moment_of(int leg, std::span<const float> state) const;

  double period() const override;
  Parameters parameters() const override;

 protected:
  struct Brain {
    LegGenomes<std::vector<float>> genes;
    void (*trace)(const float* design, int phase, float* scratch);
    Equations (*equations)(int legs, int designs, int pace, int interpolate);
  };

  // Throws Error unless there are genomes for each design.
  EvolvedController(const LegPlan& plan, const Brain& brain, Stepping stepping);

  static Stepping stepping_of(const Parameters& parameters);
  static Stepping read_stepping(const JsonNode& saved);
  Json save_without_genomes() const;

 private:
  struct Motion {
    LegGenomes<PhasePath> paths;
    Stepping stepping;
    int pace = 0;
    double least_step_time = 0;
  };

  EvolvedController(const LegPlan& plan, const Brain& brain, Motion motion);
  static Motion motion_of(const LegPlan& plan, const Brain& brain, Stepping stepping);
  static Equations equations_for(const LegPlan& plan, const Brain& brain, const Motion& motion);

  LegPlan plan_;
  Motion motion_;
};

}  // namespace gaitsmith
