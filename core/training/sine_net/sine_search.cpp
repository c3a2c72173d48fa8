#include "core/training/sine_net/sine_search.h"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/controllers/sine_net.h"
#include "core/optimize/cluster.h"
#include "core/optimize/cma_es.h"
#include "core/training/sine_net/checkpoint.h"
#include "core/training/sine_net/first_network.h"
#include "core/training/sine_net/verdict.h"

namespace gaitsmith {
namespace {

constexpr int confirming_trials = 6;  // of a first walk
// A validation goes on, round by round, while hardly any trial has failed.
constexpr int validation_round = 20;
constexpr int validation_trials = 100;
constexpr int most_failures = 2;
constexpr int least_rough_generations = 40;
// A search that has not validated this well by then is in a poor basin, and seldom leaves it.
constexpr int patient_generations = 70;
constexpr double promising_score = 0.9;

ControllerPtr controller_of(SineWeights weights) {
  return std::make_shared<SineNet>(std::move(weights));
}

// A step changes `record_` and `search_` only once its rollouts are in, so after a stop both are as
// the last whole step left them.
class SineSearch {
 public:
  SineSearch(const SineMethod& method, const TrainingRequest& request, const ProgressReport& report,
             std::stop_token stop)
      : method_(method),
        request_(request),
        report_(report),
        runner_(request, std::move(stop)),
        checkpoint_(request),
        generations_(request.options.whole("generations") > 0 ? request.options.whole("generations")
                                                              : method.usual_generations()) {}

  TrainingResult run() {
    if (const std::optional<JsonNode> saved = checkpoint_.load()) {
      resume(*saved);
    } else {
      record_.origin = first_network(request_);
      begin_stage();
      record_.champion = record_.best = stage_.space.network_at(search_->mean());
    }
    for (bool going = true; going && !record_.finished; going = step()) {
      if (checkpoint_.is_due()) save();
    }
    save();
    return {controller_of(record_.best), judge_sine_net(request_, record_, runner_)};
  }

 private:
  // False after a stop.
  bool step() {
    try {
      record_.reviewed ? breed() : review();
      return true;
    } catch (const TrialsStopped&) {
      return false;
    }
  }

  void begin_stage() {
    stage_ = method_.stage(record_.origin, record_.stage_start > 0);
    record_.average.assign(stage_.space.dimension, 0);
    const int population = request_.options.whole("population");
    const auto seed =
        request_.seed + (record_.stage_start > 0 ? 1U << 31 : 0) + (record_.restarts << 20U);
    search_.emplace(CmaEs::Point(stage_.space.dimension), 1, seed,
                    population > 0 ? population : stage_.population);
  }

  void save() {
    checkpoint_.save(
        [&] { return Json{{"record", search_record_json(record_)}, {"search", search_->save()}}; });
  }

  void resume(const JsonNode& saved) {
    record_ = read_search_record(saved["record"]);
    begin_stage();
    record_.average = saved["record"]["average"].numbers(stage_.space.dimension);
    search_ = CmaEs::load(saved["search"], stage_.space.dimension);
    for (int row = 0; row < record_.generations() - (record_.reviewed ? 0 : 1); ++row) report(row);
  }

  void report(int index) const {
    const GenerationRow& row = record_.rows[index];
    report_({row.stage,
             (index + 1.0) / generations_,
             {row.best_reward, row.mean_reward, row.pass_rate, row.difficulty},
             [&] { return controller_of(record_.best); }});
  }

  void breed() {
    GenerationRow row{stage_.name};
    if (!record_.rows.empty()) {
      const GenerationRow& last = record_.rows.back();
      row.difficulty =
          record_.generations() == record_.stage_start
              ? method_.next_difficulty(0, 0, record_.walks())
              : method_.next_difficulty(last.difficulty, record_.upright, record_.walks());
      row.pass_rate = last.pass_rate;
    }
    // Every candidate faces the same trials, so that luck with them does not decide the ranking.
    const std::vector<Conditions> trials = method_.trials(record_.generations(), row.difficulty);
    const auto each = static_cast<int>(trials.size());
    const std::vector<CmaEs::Point> points = search_->ask();
    const std::vector<WalkMeasures> walks = runner_.run(
        each * static_cast<int>(points.size()),
        [&](int i) {
          return Attempt{controller_of(stage_.space.network_at(points[i / each])),
                         trials[i % each]};
        },
        record_.count);

    std::vector<double> losses(points.size());
    for (int i = 0; i < std::ssize(walks); ++i) losses[i / each] -= method_.reward(walks[i]) / each;
    search_->tell(losses);
    const CmaEs::Point mean = search_->mean();
    require_lockstep(request_.cluster, mean);
    // Luck in the trials shakes the mean about, and averaging takes most of that out.
    for (auto [average, now] : std::views::zip(record_.average, mean)) {
      average = std::lerp(average, now, 0.12);
    }

    row.best_reward = NAN;
    int sound = 0;
    for (const auto [i, loss] : std::views::enumerate(losses)) {
      if (std::isnan(loss)) continue;
      row.mean_reward -= loss;
      if (++sound > 1 && -loss <= row.best_reward) continue;
      row.best_reward = -loss;
      record_.champion = stage_.space.network_at(points[i]);
    }
    row.mean_reward = sound > 0 ? row.mean_reward / sound : NAN;
    if (stage_.validation_interval == 0) offer(record_, record_.champion, row.best_reward);
    record_.upright = static_cast<double>(std::ranges::count(walks, false, &WalkMeasures::fell)) /
                      static_cast<double>(walks.size());
    record_.rows.push_back(std::move(row));
    record_.reviewed = false;
  }

  void review() {
    SearchRecord next = record_;
    // Raw weights can play one motion in many ways, so their mean may be worse than any candidate.
    const SineWeights favourite =
        method_.has_two_stages() ? stage_.space.network_at(next.average) : next.champion;
    next.finished = next.generations() >= generations_;

    const std::optional<SineWeights> walker = next.walks() ? std::nullopt : find_first_walk(next);
    const bool ends_stage = walker && method_.has_two_stages();
    const int age = next.generations() - next.stage_start;
    if (walker && request_.options.choice("until") == "walk") {
      next.best = *walker;
      next.finished = true;
    } else if (ends_stage) {
      next.origin = *walker;
      next.stage_start = next.generations();
      next.best_score = SearchRecord().best_score;
      validate(next, *walker);
    } else if (const int interval = stage_.validation_interval;
               interval > 0 && (age % interval == 0 || next.finished)) {
      const bool robust = validate(next, favourite);
      if (robust && stage_.ends_when_robust && age >= least_rough_generations) next.finished = true;
      if (stage_.ends_when_robust && age >= patient_generations &&
          next.best_score < promising_score &&
          next.generations() + least_rough_generations <= generations_) {
        next.stage_start = next.generations();
        ++next.restarts;
      }
    }

    next.reviewed = true;
    const bool new_stage = next.stage_start != record_.stage_start;
    record_ = std::move(next);
    if (new_stage) begin_stage();
    report(record_.generations() - 1);
  }

  // It must walk in an ideal world, and in a few that are nearly so.
  std::optional<SineWeights> find_first_walk(SearchRecord& record) {
    std::vector<SineWeights> hopefuls{stage_.space.network_at(search_->mean()), record.champion};
    if (record.generations() == 1) {
      hopefuls.insert(hopefuls.begin(),
                      stage_.space.network_at(CmaEs::Point(stage_.space.dimension)));
    }
    const std::vector<WalkMeasures> ideal = runner_.run(
        static_cast<int>(hopefuls.size()),
        [&](int i) { return Attempt{controller_of(hopefuls[i]), {}}; }, record.count);
    for (const auto& [hopeful, walk] : std::views::zip(hopefuls, ideal)) {
      if (!is_real_walk(walk)) continue;
      const auto attempt = [&](int i) {
        return Attempt{controller_of(hopeful),
                       level_trial(*request_.robot, validation_seed(record, i), 0.2)};
      };
      if (std::ranges::all_of(runner_.run(confirming_trials, attempt, record.count),
                              is_real_walk)) {
        record.first_walk = record.count.rollouts;
        return hopeful;
      }
    }
    return std::nullopt;
  }

  // Whether it is robust enough to end the training.
  bool validate(SearchRecord& record, const SineWeights& weights) {
    const ControllerPtr controller = controller_of(weights);
    std::vector<WalkMeasures> walks;
    int tried = 0, passed = 0;
    for (; tried < validation_trials && tried - passed <= most_failures;
         tried += validation_round) {
      const auto attempt = [&](int i) {
        return Attempt{controller,
                       standard_trial(*request_.robot, validation_seed(record, tried + i))};
      };
      walks.append_range(runner_.run(validation_round, attempt, record.count));
      passed = static_cast<int>(std::ranges::count_if(walks, is_real_walk));
    }
    record.rows.back().pass_rate = 1.0 * passed / tried;
    // Laplace's estimate trusts few trials less; the distance decides between equals.
    double pace = 0;
    for (const WalkMeasures& walk : walks) pace += walk.body_lengths_per_second / tried;
    offer(record, weights, (passed + 1.0) / (tried + 2) + 1e-3 * pace);
    return tried - passed <= most_failures;
  }

  std::uint64_t validation_seed(const SearchRecord& record, int trial) const {
    return trial_seed(TrialPurpose::validation, request_.seed,
                      validation_trials * record.generations() + trial);
  }

  static void offer(SearchRecord& record, const SineWeights& weights, double score) {
    if (score > record.best_score) {
      record.best = weights;
      record.best_score = score;
    }
  }

  const SineMethod& method_;
  const TrainingRequest& request_;
  const ProgressReport& report_;
  TrialRunner runner_;
  Checkpoint checkpoint_;
  int generations_;
  SearchRecord record_;
  SearchStage stage_;
  std::optional<CmaEs> search_;
};

}  // namespace

TrainingResult search_sine_net(const SineMethod& method, const TrainingRequest& request,
                               const ProgressReport& report, std::stop_token stop) {
  return SineSearch(method, request, report, std::move(stop)).run();
}

}  // namespace gaitsmith
