#include "core/training/matsuoka/verdict.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/analysis/cycle_error.h"
#include "core/analysis/recovery.h"
#include "core/base/text.h"
#include "core/controllers/matsuoka.h"

namespace gaitsmith {
namespace {

constexpr double period_tolerance = 1e-4;
constexpr int judged_starts = 32;  // on the Stepper
// On lanes. If one start in 1,000 failed, this many would overlook it once in 400 times.
constexpr int screened_starts = 6000;

struct Findings {
  std::vector<Measure> measures;
  std::vector<std::string> misses;  // clauses
  double error = 0;
};

Findings error_findings(double error, const Lesson& lesson, const Parameters& options) {
  const double target = target_error(lesson, options);
  Findings findings{.error = error};
  findings.measures.push_back({"error", "Error", error});
  findings.measures.push_back({"target_error", "Target error", target});
  if (error > target) {
    findings.misses.push_back(std::format("the error is {}, {} times the target of {}",
                                          number_text(error, 3), number_text(error / target, 3),
                                          number_text(target)));
  }
  return findings;
}

void check_period(Findings& findings, double period, double wanted) {
  const double miss = std::abs(period / wanted - 1);
  findings.measures.push_back({"period_error", "Period error", miss, Unit::share});
  if (period == 0) {
    findings.misses.emplace_back("the motion does not repeat");
  } else if (miss > period_tolerance) {
    findings.misses.push_back(std::format("the period is {}% off", number_text(100 * miss, 2)));
  }
}

void check_recovery(Findings& findings, const SettledCycle& settled, const TrainingRequest& request,
                    const std::stop_token& stop) {
  std::vector<Recovery> kicks;
  for (const double size : {0.3, 0.5, 0.7, 0.9}) {
    if (stop.stop_requested()) return;
    kicks.append_range(kick_response(settled, *request.robot, {size}, kick_phases, stop).phases);
  }
  const std::vector<Recovery> starts =
      random_starts(settled, judged_starts, request.seed, stop).starts;
  if (stop.stop_requested()) return;

  const auto count = [&](const std::vector<Recovery>& tried, Measure measure, const char* what) {
    const auto recovered = std::ranges::count_if(tried, &Recovery::recovered);
    measure.value = static_cast<double>(recovered) / static_cast<double>(tried.size());
    findings.measures.push_back(measure);
    if (recovered < std::ssize(tried)) {
      findings.misses.push_back(std::format("{} of {} {} recover", recovered, tried.size(), what));
    }
  };
  count(kicks, {"kicks_recovered", "Kicks recovered", 0, Unit::share}, "kicks");
  count(starts, {"starts_recovered", "Random starts recovered", 0, Unit::share}, "random starts");
  if (std::ranges::all_of(kicks, &Recovery::recovered)) {
    findings.measures.push_back({"recovery_time", "Longest recovery from a kick",
                                 std::ranges::max(kicks, {}, &Recovery::seconds).seconds,
                                 Unit::second});
  }
}

TrainingSummary summary_of(Findings findings, const MatsuokaNetwork& network,
                           const std::string& success) {
  if (!meets_conditions(network)) {
    findings.misses.emplace_back("the weights do not rule out a standstill");
  }
  findings.measures.push_back({"oscillators", "Oscillators", static_cast<double>(network.units())});
  const bool reached = findings.misses.empty();
  return {reached,
          reached ? std::format("Reached the target with an error of {}. {}",
                                number_text(findings.error, 2), success)
                  : "Missed the target: " + list_text(findings.misses, "and") + ".",
          std::move(findings.measures)};
}

}  // namespace

double target_error(const Lesson& lesson, const Parameters& options) {
  if (options["target_error"] > 0) return options["target_error"];
  if (!wants_blocks(options)) return 0.003;
  // A leg's few units cannot shape a short, sharp swing.
  constexpr double smooth = 0.02;
  return harmonics_for(lesson, smooth, 5) <= 4 ? smooth : 0.06;
}

Verdict judge(const ControllerPtr& trained, const Lesson& lesson, const TrainingRequest& request,
              Until until, const std::stop_token& stop) {
  const MatsuokaNetwork& network = trained->as<MatsuokaCpg>()->network();
  const SettledCycle settled = settle(trained);
  Findings findings =
      error_findings(cycle_error(settled, lesson.cycle).error, lesson, request.options);
  check_period(findings, settled.period, lesson.cycle.period);

  std::vector<Straggler> stragglers;
  if (findings.misses.empty()) {
    stragglers = find_stragglers(network, screened_starts, request.seed, stop);
    if (!stragglers.empty()) findings.misses.emplace_back("not every start finds the gait");
  }
  if (findings.misses.empty() || until == Until::end) {
    check_recovery(findings, settled, request, stop);
  }
  if (stop.stop_requested()) {
    findings.misses.emplace_back("it was stopped before its recovery was tested");
  }
  return {
      summary_of(std::move(findings), network, "It recovered from every kick and random start."),
      std::move(stragglers)};
}

TrainingSummary judge_refit(const ControllerPtr& refitted, const Lesson& lesson,
                            const TrainingRequest& request) {
  const MatsuokaNetwork& network = refitted->as<MatsuokaCpg>()->network();
  // It starts on its cycle, so only the fade has to pass.
  const int cycles = 2 + static_cast<int>(refitted->shape().fade_time / network.period);
  Findings findings =
      error_findings(cycle_error(refitted, lesson.cycle, cycles).error, lesson, request.options);
  constexpr int starts = 16;
  if (const auto lost = find_stragglers(network, starts, request.seed).size(); lost > 0) {
    findings.misses.push_back(std::format("{} of {} random starts stray", lost, starts));
  }
  TrainingSummary summary =
      summary_of(std::move(findings), network,
                 "Only the readout is new; the kicks and the long run were not repeated.");
  if (!summary.reached_target) summary.verdict += " Train it again for the edited gait.";
  return summary;
}

}  // namespace gaitsmith
