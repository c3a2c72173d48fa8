#include "core/training/study.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <format>
#include <limits>
#include <mutex>
#include <ranges>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

constexpr int most_band_rows = 1000;
constexpr double longest_walk = 600;  // s

struct Outcome {
  StudyRun run;
  ControllerPtr controller;  // null if the run was stopped
};

double thread_cpu_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void check(const StudyRequest& request) {
  if (request.entrants.empty()) {
    throw Error("study", "There is nothing to compare.", "Name at least one trainer.");
  }
  for (const Entrant& entrant : request.entrants) {
    if (std::ranges::count(request.entrants, entrant.label, &Entrant::label) > 1) {
      throw Error(entrant.label, "It is in the study twice.", "Name each entrant once.");
    }
  }
  if (request.seeds < 1 || request.seeds > StudyRequest::most_seeds) {
    throw Error("seeds", std::format("{} is not possible.", request.seeds),
                std::format("Give 1 to {}.", StudyRequest::most_seeds));
  }
  if (request.first_seed > std::numeric_limits<std::uint32_t>::max() - (request.seeds - 1)) {
    throw Error("seed", "The last seed would be too large.", "Start from a smaller one.");
  }
  if (const double time = request.walk_seconds;
      std::isnan(time) || time < 0 || time > longest_walk) {
    throw Error("walk", number_text(time) + " s is not possible.",
                std::format("Give 0 to {} s.", longest_walk));
  }
}

// On one thread, so that this thread's clock holds all of the run's time and none of another's.
Outcome run_one(const StudyRequest& request, const Entrant& entrant, std::uint32_t seed,
                const std::stop_token& stop) {
  StudyRun run{.seed = seed};
  const auto record = [&](const Progress& progress) {
    auto stage = std::ranges::find(run.stages, progress.stage, &RunStage::name);
    if (stage == run.stages.end()) stage = run.stages.insert(stage, {progress.stage});
    stage->convergence.push_back(progress.values.empty() ? NAN
                                                         : static_cast<float>(progress.values[0]));
    ++run.iterations;
  };
  const double start = thread_cpu_time();
  TrainingResult result = train(
      entrant.trainer, {request.robot, request.target, entrant.options, seed, 1}, record, stop);
  run.cpu_time = thread_cpu_time() - start;
  run.reached_target = result.summary.reached_target;
  run.measures = std::move(result.summary.measures);
  return {std::move(run), stop.stop_requested() ? nullptr : result.controller};
}

StageSummary summarise_stage(const std::string& name, const std::vector<StudyRun>& runs) {
  std::vector<std::span<const float>> curves;
  std::vector<double> lengths;
  for (const StudyRun& run : runs) {
    const auto stage = std::ranges::find(run.stages, name, &RunStage::name);
    if (stage == run.stages.end()) continue;
    curves.emplace_back(stage->convergence);
    lengths.push_back(static_cast<double>(stage->convergence.size()));
  }
  StageSummary summary{
      name,
      spread_of(lengths),
      {{{"iteration"}, {"least"}, {"lower_quartile"}, {"median"}, {"upper_quartile"}, {"most"}}}};
  const auto longest = static_cast<std::size_t>(summary.iterations.most);
  const std::size_t rows = std::min<std::size_t>(longest, most_band_rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t at = rows == longest ? row : row * (longest - 1) / (rows - 1);
    std::vector<double> values;
    for (const std::span<const float> curve : curves) {
      const float value = curve[std::min(at, curve.size() - 1)];
      if (std::isfinite(value)) values.push_back(value);
    }
    std::ranges::sort(values);
    summary.band.columns[0].values.push_back(static_cast<double>(at + 1));
    for (int quarter = 0; quarter <= 4; ++quarter) {
      summary.band.columns[1 + quarter].values.push_back(
          values.empty() ? NAN : quantile(values, quarter / 4.0));
    }
  }
  return summary;
}

Walk walk_of(const StudyRequest& request, const ControllerPtr& controller) {
  Run run(request.robot, controller, {.physics = true});
  Walk result = walk(run, request.walk_seconds);
  std::vector<Column>& columns = result.log.columns;
  columns.erase(columns.begin() + 1, columns.begin() + 1 + std::ssize(controller->shape().outputs));
  return result;
}

EntrantResult summarise(const StudyRequest& request, const Entrant& entrant,
                        std::span<const Outcome> outcomes) {
  EntrantResult result{.label = entrant.label, .iteration = entrant.trainer.iteration};
  if (!entrant.trainer.curves.empty()) {
    result.series = entrant.trainer.curves.front().series.front();
    result.logarithmic = entrant.trainer.curves.front().logarithmic;
  }
  std::vector<const Outcome*> finished;
  std::vector<double> iterations;
  std::vector<double> times;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.controller) continue;
    finished.push_back(&outcome);
    result.runs.push_back(outcome.run);
    result.failures += outcome.run.reached_target ? 0 : 1;
    iterations.push_back(outcome.run.iterations);
    times.push_back(outcome.run.cpu_time);
  }
  if (finished.empty()) return result;
  result.iterations = spread_of(std::move(iterations));
  result.cpu_time = spread_of(std::move(times));
  for (const StudyRun& run : result.runs) {
    for (const RunStage& stage : run.stages) {
      if (std::ranges::contains(result.stages, stage.name, &StageSummary::name)) continue;
      result.stages.push_back(summarise_stage(stage.name, result.runs));
    }
  }

  if (result.failures < std::ssize(finished)) {
    std::erase_if(finished, [](const Outcome* one) { return !one->run.reached_target; });
  }
  const auto middle = finished.begin() + (std::ssize(finished) - 1) / 2;
  std::ranges::nth_element(finished, middle, {}, [](const Outcome* one) {
    return std::pair(one->run.iterations, one->run.seed);
  });
  result.representative_seed = (*middle)->run.seed;
  result.representative = (*middle)->controller;
  if (drives(*result.representative, *request.robot)) {
    result.walk = walk_of(request, result.representative);
  }
  return result;
}

}  // namespace

Entrant entrant_of(const std::string& text) {
  const auto parts = std::views::split(text, ':') | std::ranges::to<std::vector<std::string>>();
  const Trainer* const trainer = parts.empty() ? nullptr : find_trainer(parts.front());
  if (trainer == nullptr) {
    const auto kinds =
        trainers() | std::views::transform(&Trainer::kind) | std::ranges::to<std::vector>();
    throw Error("study", std::format("\"{}\" does not begin with a kind of trainer.", text),
                "Use " + list_text(kinds) + ".");
  }
  Entrant entrant{trainer->kind, *trainer, trainer->options};
  for (const std::string& part : parts | std::views::drop(1)) {
    const std::size_t equals = part.find('=');
    if (equals == std::string::npos) {
      entrant.options.set_text("method", part);
    } else {
      entrant.options.set_text(part.substr(0, equals), part.substr(equals + 1));
    }
    entrant.label += ", " + part;
  }
  return entrant;
}

Study run_study(const StudyRequest& request, const StudyProgress& progress, std::stop_token stop) {
  check(request);
  const auto entrants = static_cast<int>(request.entrants.size());
  const int total = entrants * request.seeds;
  std::vector<Outcome> outcomes(total);
  std::mutex reporting;
  int done = 0;
  // The entrants take turns, so that a stopped study has about as many runs of each, and one that
  // cannot train this robot says so at once.
  const auto work = [&](int job) {
    if (stop.stop_requested()) return;
    const int entrant = job % entrants;
    const int seed = job / entrants;
    Outcome& outcome = outcomes[entrant * request.seeds + seed];
    outcome = run_one(request, request.entrants[entrant], request.first_seed + seed, stop);
    if (!outcome.controller || !progress) return;
    const std::scoped_lock lock(reporting);
    progress(++done, total);
  };
  const int cores = tbb::this_task_arena::max_concurrency();
  tbb::task_arena(request.threads > 0 ? std::min(request.threads, cores) : cores).execute([&] {
    tbb::parallel_for(0, total, work, tbb::simple_partitioner());
  });

  Study study;
  for (int i = 0; i < entrants; ++i) {
    study.entrants.push_back(
        summarise(request, request.entrants[i],
                  std::span(outcomes).subspan(i * request.seeds, request.seeds)));
    study.stopped |= std::ssize(study.entrants.back().runs) < request.seeds;
  }
  return study;
}

}  // namespace gaitsmith
