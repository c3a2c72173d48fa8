// gait.h and gait.cpp, the runtime headers that they need, and an example. See docs/export.md.
#pragma once

#include "core/deploy/exporter.h"

namespace gaitsmith {

Exporter cpp_exporter();

}  // namespace gaitsmith
