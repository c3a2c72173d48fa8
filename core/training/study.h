// Compares trainers over many seeds, as Borrett and Beckerleg do in Figs. 21, 22 and 24 and
// Table 3.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/simulation/walk.h"
#include "core/training/study_statistics.h"
#include "core/training/trainer.h"

namespace gaitsmith {

struct Entrant {
  std::string label;  // "ehw, paper"
  Trainer trainer;
  Parameters options;  // the trainer's, with the user's values
};

// From "ehw", "ehw:paper" or "ehw:paper:population=50". Throws Error on an unknown kind or option.
Entrant entrant_of(const std::string& text);

struct StudyRequest {
  static constexpr int most_seeds = 10'000;

  RobotPtr robot;
  ControllerPtr target;  // for the trainers that need one
  std::vector<Entrant> entrants;
  int seeds = 100;
  std::uint32_t first_seed = 1;
  int threads = 0;           // 0 for every core; only the CPU times depend on it
  double walk_seconds = 10;  // for the representative runs
};

// The iterations that a trainer reported under one Progress::stage.
struct RunStage {
  std::string name;
  std::vector<float> convergence;  // the trainer's first series, one value for each iteration
};

struct StudyRun {
  std::uint32_t seed = 0;
  bool reached_target = false;
  int iterations = 0;
  std::vector<RunStage> stages;
  double cpu_time = 0;  // s
  std::vector<Measure> measures;
};

struct StageSummary {
  std::string name;
  Spread iterations;
  // Columns: iteration, least, lower_quartile, median, upper_quartile and most of the convergence.
  // A run that has ended keeps its last value. Long stages are thinned to 1,000 rows.
  Table band;
};

// A failed run counts with the iterations and the time that it used.
struct EntrantResult {
  std::string label;
  std::string iteration;  // "Generation"
  std::string series;     // what the convergence shows: "Best"
  bool logarithmic = true;
  std::vector<StudyRun> runs;  // by seed
  int failures = 0;
  Spread iterations;
  Spread cpu_time;
  std::vector<StageSummary> stages;

  // Of the runs that reached the target (or of all, if none did), that of median iterations.
  std::uint32_t representative_seed = 0;
  ControllerPtr representative;  // null if no run finished
  // In physics, with a log of time, x, y, z, roll, pitch and yaw. None if it drives no joint.
  std::optional<Walk> walk;
};

struct Study {
  std::vector<EntrantResult> entrants;
  bool stopped = false;  // then it holds the runs that had finished
};

// Called after each run, from any thread but never from two at once.
using StudyProgress = std::function<void(int done, int total)>;

// Throws Error on a bad request, or if a trainer does.
Study run_study(const StudyRequest& request, const StudyProgress& progress = {},
                std::stop_token stop = {});

std::string runs_csv(const Study& study);     // one row for each run
std::string summary_csv(const Study& study);  // one row for each entrant and quantity
std::string bands_csv(const Study& study);    // one row for each entrant, stage and iteration
std::string walks_csv(const Study& study);    // one row for each entrant and moment
Json study_json(const Study& study);          // the summary
std::string study_text(const Study& study);   // the summary as a table for a terminal

}  // namespace gaitsmith
