#include "core/training/sine_net/search_record.h"

#include <nlohmann/json.hpp>

namespace gaitsmith {

// nlohmann-json writes NaN as null.
Json search_record_json(const SearchRecord& record) {
  Json rows = Json::array();
  for (const GenerationRow& row : record.rows) {
    rows.push_back({row.stage, row.best_reward, row.mean_reward, row.difficulty, row.pass_rate});
  }
  return {{"origin", sine_weights_json(record.origin)},
          {"champion", sine_weights_json(record.champion)},
          {"average", record.average},
          {"best", sine_weights_json(record.best)},
          {"best_score", record.best_score},
          {"rows", std::move(rows)},
          {"upright", record.upright},
          {"reviewed", record.reviewed},
          {"finished", record.finished},
          {"stage_start", record.stage_start},
          {"restarts", record.restarts},
          {"rollouts", record.count.rollouts},
          {"blow_ups", record.count.blow_ups},
          {"first_walk", record.first_walk}};
}

SearchRecord read_search_record(const JsonNode& saved) {
  const auto count = [&](const char* name) { return saved[name].integer(0, 1'000'000'000'000); };
  SearchRecord record{.origin = read_sine_weights(saved["origin"]),
                      .champion = read_sine_weights(saved["champion"]),
                      .average = saved["average"].numbers(),
                      .best = read_sine_weights(saved["best"]),
                      .best_score = saved["best_score"].number(),
                      .upright = saved["upright"].number(0, 1),
                      .reviewed = saved["reviewed"].boolean(),
                      .finished = saved["finished"].boolean(),
                      .stage_start = static_cast<int>(count("stage_start")),
                      .restarts = static_cast<std::uint32_t>(count("restarts")),
                      .count = {count("rollouts"), count("blow_ups")},
                      .first_walk = count("first_walk")};
  for (const JsonNode& row : saved["rows"].list(record.reviewed ? 0 : 1)) {
    const std::vector<JsonNode> cells = row.list(5, 5);
    const auto figure = [&](int i) { return cells[i].is_null() ? NAN : cells[i].number(); };
    record.rows.push_back({cells[0].text(), figure(1), figure(2), figure(3), figure(4)});
  }
  return record;
}

}  // namespace gaitsmith
