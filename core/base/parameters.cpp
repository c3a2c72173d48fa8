#include "core/base/parameters.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

// A range's end, as a message prints it, must itself be inside the range.
double four_digits_below(double value) {
  const double shown = parse_number(number_text(value, 4)).value_or(value);
  if (shown <= value) return shown;
  return shown - std::min(1.0, std::pow(10.0, std::floor(std::log10(std::abs(value))) - 3));
}

}  // namespace

Parameter Parameter::choice(std::string name, std::string label, std::string help,
                            std::vector<std::string> choices) {
  const auto last = static_cast<double>(choices.size() - 1);
  return {.name = std::move(name),
          .label = std::move(label),
          .help = std::move(help),
          .maximum = last,
          .whole = true,
          .choices = std::move(choices)};
}

bool Parameters::has(std::string_view name) const {
  return std::ranges::contains(list_, name, &Parameter::name);
}

const Parameter& Parameters::at(std::string_view name) const {
  const auto found = std::ranges::find(list_, name, &Parameter::name);
  if (found != list_.end()) return *found;
  std::vector<std::string> names;
  names.reserve(list_.size());
  for (const Parameter& parameter : list_) names.push_back(parameter.name);
  throw Error(std::string(name), "There is no such parameter.",
              names.empty() ? "There is nothing to set here." : "Use " + list_text(names) + ".");
}

void Parameters::set(std::string_view name, double value) {
  Parameter& parameter = list_[&at(name) - list_.data()];
  const bool in_range = value >= parameter.minimum && value <= parameter.maximum;
  if (!in_range || (parameter.whole && value != std::round(value))) {
    throw Error(parameter.name, stored_text(value, parameter.unit) + " is not possible.",
                std::format("Give a {} from {} to {}.", parameter.whole ? "whole number" : "value",
                            stored_text(-four_digits_below(-parameter.minimum), parameter.unit),
                            stored_text(four_digits_below(parameter.maximum), parameter.unit)));
  }
  parameter.value = value;
}

void Parameters::set_text(std::string_view name, std::string_view text) {
  const Parameter& parameter = at(name);
  if (!parameter.choices.empty()) {
    const auto found = std::ranges::find(parameter.choices, text);
    if (found == parameter.choices.end()) {
      throw Error(parameter.name, std::format("\"{}\" is not one of the choices.", text),
                  "Use " + list_text(parameter.choices) + ".");
    }
    set(name, static_cast<double>(found - parameter.choices.begin()));
  } else if (const auto value = parse_number(text)) {
    set(name, *value);
  } else {
    // An option that is left open has no value to show.
    const double example = std::isnan(parameter.value) ? 0.5 : parameter.value;
    throw Error(parameter.name, std::format("\"{}\" is not a number.", text),
                std::format("Write it like {}, with no unit.", number_text(example)));
  }
}

Json Parameters::to_json() const {
  Json object = Json::object();
  for (const Parameter& parameter : list_) {
    Json& entry = object[parameter.name];
    if (!parameter.choices.empty()) {
      entry = choice(parameter.name);
    } else if (parameter.whole) {
      entry = static_cast<std::int64_t>(parameter.value);
    } else {
      entry = parameter.value;
    }
  }
  return object;
}

void Parameters::read(const JsonNode& object) {
  Parameters next = *this;
  for (const std::string& name : object.keys()) {
    const JsonNode node = object[name];
    const std::string text = node.is_text() ? node.text() : std::format("{}", node.number());
    try {
      next.set_text(name, text);
    } catch (const Error& error) {
      throw Error(object.place(), error.what(), "");
    }
  }
  *this = std::move(next);
}

}  // namespace gaitsmith
