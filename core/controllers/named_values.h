// A capability, as in capabilities.h.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gaitsmith {

// Some of its inputs choose between cases that have names.
class NamedValues {
 public:
  virtual ~NamedValues() = default;
  // The names of that input's values 0, 1, 2 and so on; none if it is a plain number.
  virtual std::vector<std::string> value_names(std::string_view input) const = 0;
};

}  // namespace gaitsmith
