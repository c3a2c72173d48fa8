// The one way to report bad input: where it is, what is wrong, and what to do about it.
#pragma once

#include <stdexcept>
#include <string>

namespace gaitsmith {

class Error : public std::runtime_error {
 public:
  // `place` is a file and line, a joint or an option, and may be empty. The others are sentences.
  Error(const std::string& place, const std::string& problem, const std::string& remedy)
      : std::runtime_error((place.empty() ? "" : place + ": ") + problem +
                           (remedy.empty() ? "" : " " + remedy)) {}
};

}  // namespace gaitsmith
