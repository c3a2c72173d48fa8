// A family's step from core/runtime/ together with its numbers. The workbench calls it, and an
// export writes the same step and the same numbers out as source.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gaitsmith {

struct Equations {
  std::string header;      // in core/runtime/: "matsuoka.h"
  std::string type;        // in gaitsmith::runtime: "Matsuoka"
  std::vector<int> sizes;  // the members of that aggregate, in order
  std::vector<float> table;
  int scratch = 0;  // floats of working memory that a step needs
  std::function<void(const float* table, float* state, const float* inputs, float* outputs,
                     float* scratch)>
      step;
};

// The caller then fills in the table and the scratch size.
template <class Family, class... Sizes>
Equations equations_of(const char* header, const char* type, Sizes... sizes) {
  return {.header = header,
          .type = type,
          .sizes = {static_cast<int>(sizes)...},
          .step = [family = Family{static_cast<int>(sizes)...}](auto... arguments) {
            family.step(arguments...);
          }};
}

}  // namespace gaitsmith
