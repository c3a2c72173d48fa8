// gait.csv: the outputs over one settled cycle, under the usual inputs.
#pragma once

#include "core/deploy/exporter.h"

namespace gaitsmith {

Exporter csv_exporter();

}  // namespace gaitsmith
