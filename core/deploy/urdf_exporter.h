// robot.urdf: the robot itself, for other simulators.
#pragma once

#include "core/deploy/exporter.h"

namespace gaitsmith {

Exporter urdf_exporter();

}  // namespace gaitsmith
