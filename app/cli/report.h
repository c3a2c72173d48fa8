// A command's result, gathered once for both forms of standard output.
#pragma once

#include <memory>
#include <string>

#include "core/base/json.h"
#include "core/base/unit.h"

namespace gaitsmith::cli {

class Report {
 public:
  Report();
  ~Report();

  // These go to both forms.
  void add(const Measure& measure);
  void flag(const std::string& key, const std::string& label, bool value);
  void sentence(const std::string& key, const std::string& text);
  void lines(const std::string& key, const std::vector<std::string>& texts);

  // These go to one.
  void line(const std::string& text);
  void row(const std::string& label, const std::string& value);
  Json& json() { return *json_; }

  void print(bool as_json) const;

 private:
  std::unique_ptr<Json> json_;
  std::string text_;
};

// Its value and unit. A share is a percentage.
std::string measure_text(const Measure& measure);

// To standard error.
void tell(const std::string& message);

}  // namespace gaitsmith::cli
