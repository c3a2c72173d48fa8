// All that a training has come to, apart from the state of its CMA-ES.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/controllers/sine_net_weights.h"
#include "core/training/sine_net/trials.h"

namespace gaitsmith {

// What is reported of one generation.
struct GenerationRow {
  std::string stage;
  double best_reward = 0;
  double mean_reward = 0;
  double difficulty = 0;
  double pass_rate = NAN;  // at the last validation
};

// A generation is first bred, and then reviewed.
struct SearchRecord {
  SineWeights origin;           // of the present stage
  SineWeights champion;         // of the last generation
  std::vector<double> average;  // of the search's recent means
  SineWeights best;
  double best_score = -1e9;
  std::vector<GenerationRow> rows;
  double upright = 0;  // the share of the last generation's rollouts
  bool reviewed = true;
  bool finished = false;
  int stage_start = 0;         // generations before the present stage
  std::uint32_t restarts = 0;  // of the present stage, from its origin
  RolloutCount count;
  std::int64_t first_walk = 0;  // rollouts until then; 0 before

  int generations() const { return static_cast<int>(rows.size()); }
  bool walks() const { return first_walk > 0; }
};

Json search_record_json(const SearchRecord& record);
SearchRecord read_search_record(const JsonNode& saved);

}  // namespace gaitsmith
