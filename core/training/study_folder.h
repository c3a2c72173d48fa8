#pragma once

#include <string>

#include "core/training/study.h"

namespace gaitsmith {

// Writes runs.csv, summary.csv, convergence.csv and walks.csv. It makes the folder if it is
// missing.
void save_study(const Study& study, const std::string& folder);

}  // namespace gaitsmith
