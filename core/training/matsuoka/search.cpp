#include "core/training/matsuoka/search.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <format>

#include <oneapi/tbb/parallel_for.h>

#include "core/base/error.h"
#include "core/controllers/matsuoka.h"
#include "core/optimize/cma_es.h"
#include "core/training/matsuoka/genome.h"
#include "core/training/matsuoka/readout.h"
#include "core/training/matsuoka/trial.h"
#include "core/training/matsuoka/verdict.h"

namespace gaitsmith {
namespace {

constexpr int population = 16;
constexpr int screened_generations = 4;  // of random wirings, at the start of each attempt
constexpr int trial_cycles = 10;
constexpr int remembered_starts = 8;
constexpr double stray_floor = 0.005;  // below this a trial sees only the integrator's jitter
constexpr double promising_stray = 0.03;
// Shares of the target error. A trial sees less of the jitter than the exported step has, and the
// error of that step varies a little from cycle to cycle.
constexpr double trial_share = 0.78;
constexpr double fit_share = 0.84;
constexpr int most_automatic_units = 64;

// What differs between the two readouts.
struct Tuning {
  int generations;      // of CMA-ES in one attempt
  int shifts;           // of the target, in a trial; a block must line up with its own leg
  double stray_weight;  // in the loss
};

struct Candidate {
  Wiring wiring;
  Genes genes;
  MatsuokaNetwork network;  // as its trial left it
  double loss = INFINITY;
  double error = INFINITY;
  double worst_stray = INFINITY;
};

class Search {
 public:
  Search(const Lesson& lesson, const TrainingRequest& request, const ProgressReport& report,
         std::stop_token stop)
      : lesson_(lesson),
        request_(request),
        report_(report),
        stop_(std::move(stop)),
        block_(wants_blocks(request.options)),
        tuning_(block_ ? Tuning{120, 24, 0.25} : Tuning{60, 4, 0.4}),
        target_(target_error(lesson, request.options)),
        attempts_(request.options.whole("attempts")),
        random_(request.seed) {}

  TrainingResult run() {
    const int chosen = request_.options.whole("oscillators");
    const auto legs = static_cast<int>(lesson_.legs.size());
    int units = std::max(legs, chosen > 0 ? chosen : first_units());
    for (attempt_ = 0; attempt_ < attempts_; ++attempt_) {
      const int more = std::min(units + (block_ ? legs : 4), most_automatic_units);
      const bool can_grow = chosen == 0 && more > units && attempt_ + 1 < attempts_;
      const Candidate last = attempt(units, can_grow);
      if (done()) break;
      // One that was accurate but had a second cycle needs only another wiring.
      if (can_grow && last.error > aim_) units = more;
    }
    if (!result_.controller) {
      result_.controller = best_controller();
      if (!result_.controller) throw Error("", "No network oscillated.", "Try another seed.");
      result_.summary = judge(result_.controller, lesson_, request_, Until::end, stop_).summary;
    }
    return result_;
  }

 private:
  bool done() const { return result_.controller || stop_.stop_requested(); }

  int first_units() const {
    // Each unit adds one odd and one even feature, so about one harmonic; the rest is headroom.
    const int units = block_ ? static_cast<int>(lesson_.outputs.size())
                             : 10 + 7 * harmonics_for(lesson_, target_ / 2, 40) / 5;
    return std::min(units, most_automatic_units);
  }

  // Returns the leader of its last generation. It gives up halfway if more units are plainly
  // needed.
  Candidate attempt(int units, bool can_grow) {
    const ReadoutSolver solver(lesson_, joints_served(lesson_.legs, units), least_substeps(units),
                               tuning_.shifts);
    aim_ = trial_share * target_;
    hard_starts_.clear();
    generation_ = 0;

    Candidate leader;
    do {
      std::vector<Candidate> drawn(population);
      for (Candidate& candidate : drawn) {
        candidate = {random_wiring(lesson_.legs, units, random_), random_genes(units, random_)};
      }
      leader = std::ranges::min(leader, evaluate(drawn, solver), {}, &Candidate::loss);
    } while (generation_ < screened_generations && !done());
    if (leader.genes.empty()) return leader;

    const Wiring wiring = leader.wiring;
    double least_error = INFINITY;
    CmaEs strategy(leader.genes, 0.07, random_(), population);
    while (generation_ < screened_generations + tuning_.generations && !done()) {
      std::vector<Candidate> brood;
      for (Genes& genes : strategy.ask()) brood.emplace_back(wiring, std::move(genes));
      leader = evaluate(brood, solver);
      std::vector<double> losses(brood.size());
      std::ranges::transform(brood, losses.begin(), &Candidate::loss);
      strategy.tell(losses);
      if (leader.error <= trial_share * target_ && leader.worst_stray < promising_stray) {
        examine(leader);
      }
      least_error = std::min(least_error, leader.error);
      if (2 * generation_ > tuning_.generations && least_error > 1.3 * target_ && can_grow) break;
    }
    return leader;
  }

  // Scores a generation on the same starts, reports after each network, and returns the leader.
  Candidate evaluate(std::vector<Candidate>& candidates, const ReadoutSolver& solver) {
    std::vector<Start> starts =
        draw_starts(static_cast<int>(candidates[0].wiring.serves.size()), trial_starts, random_());
    std::ranges::copy(hard_starts_, starts.begin());
    tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t i) {
      // Even after a stop there must be a network to keep.
      if (!stop_.stop_requested() || std::isinf(best_.loss)) score(candidates[i], starts, solver);
    });
    const Candidate& leader = *std::ranges::min_element(candidates, {}, &Candidate::loss);
    if (std::isfinite(leader.loss)) {
      stretch_ = leader.network.period / estimated_period(leader.network);
    }

    ++generation_;
    const double fraction = 1 - std::pow(0.5, attempt_ + 2.0 * generation_ / tuning_.generations);
    fraction_ = std::max(fraction_, fraction);
    const std::string stage =
        std::format("Attempt {}, {} oscillators", attempt_ + 1, starts[0].size() / 4);
    for (const Candidate& candidate : candidates) {
      if (candidate.loss < best_.loss) best_ = candidate;
      const bool any = std::isfinite(best_.loss);
      report_({.stage = stage,
               .fraction = fraction_,
               .values = {any ? best_.loss : NAN, any ? best_.error : NAN},
               .best = [this] { return best_controller(); }});
    }
    return leader;
  }

  // The loss is the error times a factor that grows with the starts' mean log distance from the
  // cycle. Error below the aim counts for little, so that the search then turns to recovery.
  void score(Candidate& candidate, const std::vector<Start>& starts,
             const ReadoutSolver& solver) const {
    MatsuokaNetwork& network = candidate.network = network_of(candidate.wiring, candidate.genes);
    network.period *= stretch_;
    network.step = network.period / solver.rows();
    const std::optional<Trial> trial = run_trial(network, starts, trial_cycles, solver.rows());
    if (!trial) return;
    const Readout readout = solver.solve(trial->activity);
    network.period = trial->period;
    network.start = trial->end;

    double straying = 0;
    for (const double stray : trial->strays) straying += std::log1p(stray / stray_floor);
    const double error = readout.loss * std::pow(std::max(1.0, aim_ / readout.loss), 0.7);
    candidate.loss = error * std::exp(tuning_.stray_weight * straying / trial_starts);
    candidate.error = readout.error;
    candidate.worst_stray = std::ranges::max(trial->strays);
  }

  ControllerPtr best_controller() const {
    if (std::isinf(best_.loss)) return nullptr;
    MatsuokaNetwork network = best_.network;
    fit_network(network, lesson_, 4 * tuning_.shifts);
    return std::make_shared<MatsuokaCpg>(std::move(network));
  }

  // Ends the search if the candidate passes every test as it would be exported. A start that it
  // fails on joins the later trials, where random ones would seldom find so small a basin.
  void examine(const Candidate& candidate) {
    MatsuokaNetwork network = candidate.network;
    if (fit_network(network, lesson_, 4 * tuning_.shifts) > fit_share * target_) {
      aim_ *= 0.95;
      return;
    }
    const ControllerPtr controller = std::make_shared<MatsuokaCpg>(std::move(network));
    Verdict verdict = judge(controller, lesson_, request_, Until::first_miss, stop_);
    if (verdict.summary.reached_target) {
      result_ = {controller, std::move(verdict.summary)};
    } else if (!verdict.stragglers.empty()) {
      hard_starts_.push_front(verdict.stragglers.front().start);
      hard_starts_.push_front(verdict.stragglers.front().end);
      hard_starts_.resize(std::min<std::size_t>(hard_starts_.size(), remembered_starts));
    }
  }

  const Lesson& lesson_;
  const TrainingRequest& request_;
  const ProgressReport& report_;
  std::stop_token stop_;
  bool block_;
  Tuning tuning_;
  double target_;
  int attempts_;
  std::mt19937 random_;

  int attempt_ = 0;
  int generation_ = 0;    // in this attempt
  double fraction_ = 0;   // as last reported
  double aim_ = 0;        // the error in a trial at which the target is likely to be met
  double stretch_ = 1.2;  // the true period over that of eq. 36, as last seen
  std::deque<Start> hard_starts_;
  Candidate best_;
  TrainingResult result_;
};

}  // namespace

TrainingResult search_matsuoka(const Lesson& lesson, const TrainingRequest& request,
                               const ProgressReport& report, std::stop_token stop) {
  return Search(lesson, request, report, std::move(stop)).run();
}

}  // namespace gaitsmith
