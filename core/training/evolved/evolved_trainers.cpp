#include "core/training/evolved/evolved_trainers.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/training/evolved/breeds.h"

namespace gaitsmith {
namespace {

using runtime::air_phase;
using runtime::ground_phase;
using runtime::leg_phases;

// In the order of the trainer's curves.
std::vector<double> curve_values(int phase, const FitnessTerms& terms, double mean) {
  const auto only_in = [&](int own, float term) { return phase == own ? term : NAN; };
  return {terms.total(),
          mean,
          terms.symmetry,
          only_in(ground_phase, terms.height),
          only_in(ground_phase, terms.straightness),
          only_in(ground_phase, terms.stride),
          only_in(air_phase, terms.lift),
          terms.smoothness,
          terms.limits};
}

template <class Breed>
class Evolution {
 public:
  Evolution(const TrainingRequest& request, const ProgressReport& report, std::stop_token stop)
      : request_(request),
        report_(report),
        stop_(std::move(stop)),
        plan_(plan_legs(*request.robot)) {
    for (int design = 0; design < std::ssize(plan_.designs); ++design) {
      for (int phase = 0; phase < leg_phases; ++phase) {
        const Breed breed{{plan_.designs[design], phase, request.options["least_lift"]}};
        const bool ground = phase == ground_phase;
        stages_.push_back({std::string(ground ? "Ground phase" : "Air phase") +
                               (plan_.designs.size() > 1 ? " of " + plan_.legs_of(design) : ""),
                           breed, request.options[ground ? "ground_target" : "air_target"],
                           breed.judged({})});
      }
    }
  }

  TrainingResult run() {
    const Parameters& options = request_.options;
    for (int index = 0; index < std::ssize(stages_) && !stop_.stop_requested(); ++index) {
      const Dice dice(static_cast<std::uint64_t>(index) << 32 | request_.seed);
      const Breed& breed = stages_[index].breed;
      if (options.choice("method") == "paper") {
        evolve(index, Tournament(breed, options.whole("population"), dice), 0);
      } else {
        evolve(index, Tempering(breed, Breed::ladder, dice), options.whole("polish"));
      }
    }
    return {.controller = controller(), .summary = summary()};
  }

 private:
  using Individual = Breed::Individual;

  struct Stage {
    std::string name;
    Breed breed;
    double target;
    Individual best;
    int generations = 0;
    long evaluations = 0;

    bool reached() const { return best.fitness <= target; }
  };

  void evolve(int index, auto search, int polish) {
    Stage& stage = stages_[index];
    // Of those that meet the target, polishing prefers the one that steps most evenly.
    const auto seen = [&, polishing = polish > 0](const Individual& next) {
      const bool better = polishing && stage.reached()
                              ? next.fitness <= stage.target && next.cost < stage.best.cost
                              : next.fitness < stage.best.fitness;
      if (better) stage.best = next;
    };
    stage.best = search.members().front();
    std::ranges::for_each(search.members(), seen);
    const int most = request_.options.whole("generations");
    int last = most;
    while (stage.generations < last && !stop_.stop_requested()) {
      search.advance(seen);
      ++stage.generations;
      if (stage.reached()) last = std::min(last, stage.generations + polish);
      double sum = 0;
      for (const Individual& member : search.members()) sum += member.fitness;
      const PhaseFitness& fitness = stage.breed.fitness;
      const double part = stage.generations == last ? 1 : 1.0 * stage.generations / most;
      report_({.stage = stage.name,
               .fraction = (index + part) / static_cast<double>(stages_.size()),
               .values = curve_values(fitness.phase(), fitness(stage.best.increments).terms,
                                      sum / static_cast<double>(search.members().size())),
               .best = [this] { return controller(); }});
    }
    stage.evaluations = search.evaluations();
  }

  ControllerPtr controller() const {
    LegGenomes<typename Breed::Walker::Genome> genomes(plan_.designs.size());
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      genomes[i / leg_phases][i % leg_phases] = stages_[i].best.genome;
    }
    return std::make_shared<typename Breed::Walker>(plan_, std::move(genomes));
  }

  // Of several designs of leg, it gives the worst fitness and the sum of the generations.
  TrainingSummary summary() const {
    std::array<double, leg_phases> fitness{};
    std::array<double, leg_phases> generations{};
    double evaluations = 0;
    std::string misses;
    for (const Stage& stage : stages_) {
      const int phase = stage.breed.fitness.phase();
      fitness[phase] = std::max<double>(fitness[phase], stage.best.fitness);
      generations[phase] += stage.generations;
      evaluations += static_cast<double>(stage.evaluations);
      if (stage.reached()) continue;
      misses += std::format("{}{}: {}", misses.empty() ? "" : "; ", stage.name,
                            stage.generations == 0 ? "not begun"
                                                   : number_text(stage.best.fitness) + " against " +
                                                         number_text(stage.target));
    }
    const std::string verdict =
        misses.empty()
            ? std::format(
                  "Reached the target in {} generations, with a fitness of {} on the ground and {} "
                  "in the air.",
                  generations[ground_phase] + generations[air_phase],
                  number_text(fitness[ground_phase], 3), number_text(fitness[air_phase], 3))
            : std::format("{} the target fitness. {}.",
                          stop_.stop_requested() ? "Stopped short of" : "Missed", misses);
    return {.reached_target = misses.empty(),
            .verdict = verdict,
            .measures = {{"ground_fitness", "Ground fitness", fitness[ground_phase]},
                         {"air_fitness", "Air fitness", fitness[air_phase]},
                         {"ground_generations", "Ground generations", generations[ground_phase]},
                         {"air_generations", "Air generations", generations[air_phase]},
                         {"evaluations", "Evaluations", evaluations}}};
  }

  const TrainingRequest& request_;
  const ProgressReport& report_;
  std::stop_token stop_;
  LegPlan plan_;
  std::vector<Stage> stages_;  // design by design, the ground phase first
};

Parameters evolution_options() {
  const std::string search = "Search";
  const std::string fitness = "Fitness";
  return {Parameter::choice("method", "Method",
                            "The default nearly always succeeds; paper is the published algorithm.",
                            {"default", "paper"}),
          {"generations", "Most generations", "For each phase.", Unit::none, 1, 10'000, 500, true},
          {"population",
           "Population",
           "Of the paper's method.",
           Unit::none,
           4,
           10'000,
           100,
           true,
           {},
           search},
          {"polish",
           "Polishing generations",
           "The default method goes on for so many after the target, to even out the steps.",
           Unit::none,
           0,
           10'000,
           20,
           true,
           {},
           search},
          {"ground_target",
           "Ground target",
           "The fitness at which the ground phase is good enough.",
           Unit::none,
           0,
           99,
           20,
           false,
           {},
           fitness},
          {"air_target",
           "Air target",
           "The fitness at which the air phase is good enough.",
           Unit::none,
           0,
           99,
           5,
           false,
           {},
           fitness},
          {"least_lift",
           "Least lift",
           "How high the foot of a 248 mm leg must rise; other legs are scaled to that length.",
           Unit::metre,
           0.005,
           0.06,
           PhaseFitness::usual_lift,
           false,
           {},
           fitness}};
}

template <class Breed>
Trainer trainer_of(const char* kind, const char* help) {
  return {.kind = kind,
          .help = help,
          .options = evolution_options(),
          .curves = {{"Fitness", {"Best", "Mean"}},
                     {"Fitness terms",
                      {"Symmetry", "Height", "Straightness", "Stride", "Lift", "Smoothness",
                       "Limits"}}},
          .run = [](const TrainingRequest& request, const ProgressReport& report,
                    std::stop_token stop) {
            return Evolution<Breed>(request, report, std::move(stop)).run();
          }};
}

}  // namespace

Trainer ehw_trainer() {
  return trainer_of<CircuitBreed>("ehw", "Evolves logic circuits that walk a hexapod on tripods.");
}

Trainer ann_trainer() {
  return trainer_of<AnnBreed>("ann",
                              "Evolves small neural networks that walk a hexapod on tripods.");
}

}  // namespace gaitsmith
