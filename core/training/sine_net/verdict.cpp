#include "core/training/sine_net/verdict.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/controllers/sine_net.h"

namespace gaitsmith {
namespace {

constexpr int standard_trials = 100;
constexpr int gentle_trials = 10;

std::string verdict_on(const std::vector<WalkMeasures>& walks, int passed, int needed,
                       const char* kind) {
  const std::string result =
      std::format("It walks in {} of {} {} that it has never seen", passed, walks.size(), kind);
  if (passed >= needed) return result + ".";
  return std::format("{}, {} short of the {} needed. In the first that it fails, {}.", result,
                     needed - passed, needed,
                     list_text(walk_faults(*std::ranges::find_if_not(walks, is_real_walk)), "and"));
}

}  // namespace

TrainingSummary judge_sine_net(const TrainingRequest& request, const SearchRecord& record,
                               TrialRunner& runner) {
  const ControllerPtr controller = std::make_shared<SineNet>(record.best);
  const bool gentle = request.options.choice("until") == "walk";
  const int trials = gentle ? gentle_trials : standard_trials;
  const auto attempt = [&](int i) {
    const std::uint64_t seed = trial_seed(TrialPurpose::verdict, request.seed, i);
    return Attempt{controller, gentle ? level_trial(*request.robot, seed, 0.1)
                                      : standard_trial(*request.robot, seed)};
  };

  TrainingSummary summary;
  RolloutCount count = record.count;
  double pass_rate = NAN, speed = NAN;
  try {
    const std::vector<WalkMeasures> walks = runner.run(trials, attempt, count);
    const auto passed = static_cast<int>(std::ranges::count_if(walks, is_real_walk));
    const int needed = trials * 9 / 10;
    pass_rate = 1.0 * passed / trials;
    speed = 0;
    for (const WalkMeasures& walk : walks) speed += walk.speed / trials;
    summary.reached_target = passed >= needed;
    summary.verdict =
        verdict_on(walks, passed, needed, gentle ? "trials on level ground" : "standard trials");
  } catch (const TrialsStopped&) {
    summary.verdict = std::format("It was stopped after {} generations, {}, and is not judged.",
                                  record.generations(),
                                  record.walks() ? "with a real walk" : "before a real walk");
  }
  if (count.blow_ups > 0) {
    summary.verdict += std::format(" The simulation blew up in {} rollouts, which count as failed.",
                                   count.blow_ups);
  }

  const auto figure = [](auto whole) { return static_cast<double>(whole); };
  summary.measures = {{"pass_rate", "Unseen trials passed", pass_rate, Unit::share},
                      {"speed", "Mean speed in them", speed, Unit::metre_per_second},
                      {"frequency", "Frequency", record.best.frequency, Unit::hertz},
                      {"generations", "Generations", figure(record.generations())},
                      {"rollouts", "Rollouts", figure(count.rollouts)},
                      {"first_walk_rollouts", "Rollouts to the first walk",
                       record.walks() ? figure(record.first_walk) : NAN},
                      {"blow_ups", "Rollouts that blew up", figure(count.blow_ups)}};
  return summary;
}

}  // namespace gaitsmith
