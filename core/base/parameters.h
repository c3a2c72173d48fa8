// Each tunable value is declared once. The inspector, the command line's options and the project
// file are all made from these declarations.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/unit.h"

namespace gaitsmith {

struct Parameter {
  std::string name;   // "body_height"; the option is --body-height
  std::string label;  // "Body height"
  std::string help;   // one sentence
  Unit unit = Unit::none;
  double minimum = 0;
  double maximum = 1;
  double value = 0;  // the default, until it is set
  bool whole = false;
  std::vector<std::string> choices;  // if any, `value` is an index into them
  std::string group;                 // heading of a folded section; empty for the main ones

  // One of several words, of which the first is the default.
  static Parameter choice(std::string name, std::string label, std::string help,
                          std::vector<std::string> choices);

  bool operator==(const Parameter&) const = default;
};

// The setters throw Error on an unknown name or a value out of range, and then change nothing.
class Parameters {
 public:
  Parameters() = default;
  Parameters(std::initializer_list<Parameter> list) : list_(list) {}

  void add(Parameter parameter) { list_.push_back(std::move(parameter)); }
  auto begin() const { return list_.begin(); }
  auto end() const { return list_.end(); }
  bool empty() const { return list_.empty(); }

  bool has(std::string_view name) const;
  const Parameter& at(std::string_view name) const;
  double operator[](std::string_view name) const { return at(name).value; }
  int whole(std::string_view name) const { return static_cast<int>(at(name).value); }
  const std::string& choice(std::string_view name) const { return at(name).choices[whole(name)]; }

  void set(std::string_view name, double value);
  void set_text(std::string_view name, std::string_view text);

  Json to_json() const;
  // Sets those that the object names, and leaves the others.
  void read(const JsonNode& object);

  bool operator==(const Parameters&) const = default;

 private:
  std::vector<Parameter> list_;
};

}  // namespace gaitsmith
