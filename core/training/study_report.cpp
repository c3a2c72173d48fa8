// A study as CSV, JSON and a table for a terminal.
#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/training/study.h"

namespace gaitsmith {
namespace {

using Row = TextRow;

constexpr std::array<std::pair<const char*, double Spread::*>, 10> figures{{
    {"least", &Spread::least},
    {"lower_whisker", &Spread::lower_whisker},
    {"lower_quartile", &Spread::lower_quartile},
    {"median", &Spread::median},
    {"upper_quartile", &Spread::upper_quartile},
    {"upper_whisker", &Spread::upper_whisker},
    {"most", &Spread::most},
    {"mean", &Spread::mean},
    {"median_low", &Spread::median_low},
    {"median_high", &Spread::median_high},
}};

std::string iterations_name(const std::string& stage) { return "iterations: " + stage; }

// All that is known of a run and that only some trainers have.
std::vector<std::pair<std::string, double>> extras_of(const StudyRun& run) {
  std::vector<std::pair<std::string, double>> extras;
  extras.reserve(run.stages.size() + run.measures.size());
  for (const RunStage& stage : run.stages) {
    extras.emplace_back(iterations_name(stage.name), stage.convergence.size());
  }
  for (const Measure& measure : run.measures) extras.emplace_back(measure.name, measure.value);
  return extras;
}

Json spread_json(const Spread& spread) {
  Json json;
  for (const auto& [name, figure] : figures) json[name] = spread.*figure;
  json["outliers"] = spread.outliers;
  return json;
}

std::string median_text(const Spread& spread) {
  if (!spread.sure_of_median()) return number_text(spread.median, 4) + " (too few runs)";
  return std::format("{} ({} to {})", number_text(spread.median, 4),
                     number_text(spread.median_low, 4), number_text(spread.median_high, 4));
}

// From the lowest to the highest value of a column, once the walk is under way.
double swing_of(const Walk& walk, std::string_view name) {
  const std::vector<double>& values = walk.log.find(name)->values;
  if (values.empty()) return 0;
  const auto [least, most] = std::ranges::minmax(values | std::views::drop(values.size() / 2));
  return most - least;
}

std::vector<Measure> measures_of(const Walk& walk) {
  return {{"distance", "Distance", walk.distance, Unit::metre},
          {"drift", "Drift", walk.drift, Unit::metre},
          {"heading", "Heading", walk.heading, Unit::radian},
          {"height_swing", "Height swing", swing_of(walk, "z"), Unit::metre},
          {"roll_swing", "Roll swing", swing_of(walk, "roll"), Unit::radian},
          {"pitch_swing", "Pitch swing", swing_of(walk, "pitch"), Unit::radian}};
}

}  // namespace

std::string runs_csv(const Study& study) {
  Row names;
  for (const EntrantResult& entrant : study.entrants) {
    for (const StudyRun& run : entrant.runs) {
      for (const auto& [name, value] : extras_of(run)) {
        if (!std::ranges::contains(names, name)) names.push_back(name);
      }
    }
  }
  Row header{"entrant", "seed", "reached_target", "iterations", "cpu_time"};
  header.append_range(names | std::views::transform(csv_field));
  std::string text = csv_line(header);
  for (const EntrantResult& entrant : study.entrants) {
    for (const StudyRun& run : entrant.runs) {
      Row row{csv_field(entrant.label), std::to_string(run.seed), run.reached_target ? "1" : "0",
              std::to_string(run.iterations), csv_number(run.cpu_time)};
      const auto fixed = std::ssize(row);
      row.resize(header.size());
      for (const auto& [name, value] : extras_of(run)) {
        row[fixed + (std::ranges::find(names, name) - names.begin())] = csv_number(value);
      }
      text += csv_line(row);
    }
  }
  return text;
}

std::string summary_csv(const Study& study) {
  Row header{"entrant", "quantity", "runs", "failures"};
  header.append_range(figures | std::views::keys);
  std::string text = csv_line(header);
  for (const EntrantResult& entrant : study.entrants) {
    const auto add = [&](const std::string& quantity, const Spread& spread) {
      Row row{csv_field(entrant.label), csv_field(quantity), std::to_string(spread.count),
              std::to_string(entrant.failures)};
      for (const auto& [name, figure] : figures) {
        row.push_back(spread.count > 0 ? csv_number(spread.*figure) : "");
      }
      text += csv_line(row);
    };
    add("iterations", entrant.iterations);
    for (const StageSummary& stage : entrant.stages)
      add(iterations_name(stage.name), stage.iterations);
    add("cpu_time", entrant.cpu_time);
  }
  return text;
}

std::string bands_csv(const Study& study) {
  std::string text;
  for (const EntrantResult& entrant : study.entrants) {
    for (const StageSummary& stage : entrant.stages) {
      append_table(text, "entrant,stage", csv_field(entrant.label) + ',' + csv_field(stage.name),
                   stage.band);
    }
  }
  return text;
}

std::string walks_csv(const Study& study) {
  std::string text;
  for (const EntrantResult& entrant : study.entrants) {
    if (entrant.walk) append_table(text, "entrant", csv_field(entrant.label), entrant.walk->log);
  }
  return text;
}

Json study_json(const Study& study) {
  Json json{{"stopped", study.stopped}, {"entrants", Json::array()}};
  for (const EntrantResult& entrant : study.entrants) {
    Json& entry = json["entrants"].emplace_back();
    entry["label"] = entrant.label;
    entry["runs"] = entrant.runs.size();
    entry["failures"] = entrant.failures;
    if (entrant.runs.empty()) continue;
    entry["iterations"] = spread_json(entrant.iterations);
    entry["cpu_time"] = spread_json(entrant.cpu_time);
    for (const StageSummary& stage : entrant.stages) {
      entry["stages"][stage.name] = spread_json(stage.iterations);
    }
    entry["representative_seed"] = entrant.representative_seed;
    if (!entrant.walk) continue;
    for (const Measure& measure : measures_of(*entrant.walk))
      entry["walk"][measure.name] = measure.value;
    entry["walk"]["fell"] = entrant.walk->fell;
  }
  return json;
}

std::string study_text(const Study& study) {
  std::vector<Row> rows{
      {"", "Runs", "Failed", "Median iterations (95%)", "Quartiles", "Median CPU s (95%)"}};
  const auto quartiles = [](const Spread& spread) {
    return number_text(spread.lower_quartile) + " to " + number_text(spread.upper_quartile);
  };
  std::vector<Row> walks{{"Typical walk", "Seed", "Fell"}};
  for (const EntrantResult& entrant : study.entrants) {
    rows.push_back({entrant.label, std::to_string(entrant.runs.size())});
    if (entrant.runs.empty()) continue;
    rows.back().append_range(Row{std::to_string(entrant.failures), median_text(entrant.iterations),
                                 quartiles(entrant.iterations), median_text(entrant.cpu_time)});
    for (const StageSummary& stage : entrant.stages) {
      rows.push_back(
          {"  " + stage.name, "", "", median_text(stage.iterations), quartiles(stage.iterations)});
    }
    if (!entrant.walk) continue;
    walks.push_back({entrant.label, std::to_string(entrant.representative_seed),
                     entrant.walk->fell ? "yes" : "no"});
    for (const Measure& measure : measures_of(*entrant.walk)) {
      if (walks.size() == 2) walks.front().push_back(measure.label);
      const UnitNames unit = names_of(measure.unit);
      walks.back().push_back(std::format("{:.2f} {}", measure.value * unit.scale, unit.shown));
    }
  }
  return aligned_text(rows) + (walks.size() > 1 ? '\n' + aligned_text(walks) : "") +
         (study.stopped ? "\nThe study was stopped; these are the runs that had finished.\n" : "");
}

}  // namespace gaitsmith
