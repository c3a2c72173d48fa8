// Options in, progress on the way, a summary out: the same for every family.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/base/table.h"
#include "core/controllers/controller.h"

namespace gaitsmith {

class Cluster;

struct TrainingRequest {
  RobotPtr robot;
  ControllerPtr target;  // a CycleSource, if the trainer needs one
  Parameters options;    // the trainer's, with the user's values
  std::uint32_t seed = 1;
  int threads = 0;      // 0 for every core; the result never depends on it
  ControllerPtr start;  // to go on from, if the trainer's `starts_from` takes it; may be null
  // These two are for a trainer that `is_long`.
  std::string checkpoint;      // a file to save to now and then, and to resume from; may be empty
  Cluster* cluster = nullptr;  // other processes that share the work; the result is the same
};

// Reported after each iteration, on the thread that called `train`.
struct Progress {
  std::string stage;    // "Ground phase"
  double fraction = 0;  // of the whole job, as far as that is known
  // One for each series of the trainer's `curves`, in their order; NaN where there is none.
  std::vector<double> values;
  // Builds the best controller so far, or gives null. It can be called only during the report.
  std::function<ControllerPtr()> best;
};
using ProgressReport = std::function<void(const Progress&)>;

struct TrainingSummary {
  bool reached_target = false;
  std::string verdict;  // one or two sentences; after a miss, by how much
  std::vector<Measure> measures;
};

struct TrainingResult {
  ControllerPtr controller;  // after a stop, the best so far
  TrainingSummary summary;
  Table history;  // the iteration, then each series; `train` below fills it from the reports
};

// Series that belong on one plot.
struct Curve {
  std::string title;  // "Fitness"
  std::vector<std::string> series;
  bool logarithmic = true;
};

struct Trainer {
  std::string kind;  // of the family that it trains
  std::string help;  // one sentence
  bool needs_target = false;
  Parameters options;  // among them `method`: default or paper
  std::string iteration = "Generation";
  std::vector<Curve> curves;

  // Throws Error, saying why, if the family cannot drive the robot or learn the target.
  TrainingResult (*run)(const TrainingRequest&, const ProgressReport&, std::stop_token) = nullptr;
  // Fits a trained controller to its edited target, fast enough to follow a slider. May be null.
  TrainingResult (*refit)(const Controller& trained, const TrainingRequest&) = nullptr;
  // Whether it can go on from that gait or controller. Null if it always starts afresh.
  bool (*starts_from)(const Controller&) = nullptr;
  bool is_long = false;     // it saves checkpoints, and can share its work over a cluster
  bool in_physics = false;  // what it trains is meant to be watched and judged in physics
};

// Checks the target, runs the trainer on the requested number of threads, and keeps the history.
TrainingResult train(const Trainer& trainer, const TrainingRequest& request,
                     const ProgressReport& report = {}, std::stop_token stop = {});

const std::vector<Trainer>& trainers();

// Null if there is no trainer for that kind.
const Trainer* find_trainer(const std::string& kind);

}  // namespace gaitsmith
