// `--to verilog`: an evolved controller as hardware that drives the servos, with its test bench.
#pragma once

#include "core/deploy/exporter.h"

namespace gaitsmith {

Exporter verilog_exporter();

}  // namespace gaitsmith
