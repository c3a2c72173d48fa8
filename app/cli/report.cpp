#include "app/cli/report.h"

#include <cmath>
#include <cstdio>

#include <nlohmann/json.hpp>

namespace gaitsmith::cli {

Report::Report() : json_(std::make_unique<Json>(Json::object())) {}
Report::~Report() = default;

void Report::add(const Measure& measure) {
  const bool exists = std::isfinite(measure.value);
  json()[measure.name] = exists ? Json(measure.value) : Json();
  if (exists) row(measure.label, measure_text(measure));
}

void Report::flag(const std::string& key, const std::string& label, bool value) {
  json()[key] = value;
  row(label, value ? "yes" : "no");
}

void Report::sentence(const std::string& key, const std::string& text) {
  json()[key] = text;
  line(text);
}

void Report::lines(const std::string& key, const std::vector<std::string>& texts) {
  json()[key] = texts;
  for (const std::string& text : texts) line(text);
}

void Report::line(const std::string& text) { text_ += text + '\n'; }

void Report::row(const std::string& label, const std::string& value) {
  constexpr std::size_t width = 30;
  line("  " + label + std::string(width - std::min(label.size(), width - 2), ' ') + value);
}

void Report::print(bool as_json) const {
  std::fputs((as_json ? json_text(*json_) : text_).c_str(), stdout);
}

std::string measure_text(const Measure& measure) {
  return (measure.unit == Unit::share ? shown_text : stored_text)(measure.value, measure.unit);
}

void tell(const std::string& message) { std::fputs((message + '\n').c_str(), stderr); }

}  // namespace gaitsmith::cli
