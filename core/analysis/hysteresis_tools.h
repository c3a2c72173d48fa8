// Hysteresis among the analysis tools.
#pragma once

#include "core/analysis/tools.h"

namespace gaitsmith {

AnalysisTool hysteresis_tool();
AnalysisTool hysteresis_map_tool();

}  // namespace gaitsmith
