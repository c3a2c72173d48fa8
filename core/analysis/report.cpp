#include <nlohmann/json.hpp>

#include "core/analysis/tools.h"

namespace gaitsmith {

Json report_json(const AnalysisReport& report) {
  Json json{{"verdict", report.verdict}};
  for (const AnalysisReport::Flag& flag : report.flags) json[flag.name] = flag.value;
  for (const Measure& measure : report.measures) json[measure.name] = measure.value;
  for (const AnalysisReport::List& list : report.lists) json[list.name] = list.values;
  return json;
}

}  // namespace gaitsmith
