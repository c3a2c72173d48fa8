// The inside of an evolved controller at one step of one phase.
#pragma once

#include "core/controllers/evolved/ann_controller.h"
#include "core/controllers/evolved/circuit_unit.h"
#include "widgets/diagrams/diagram.h"

namespace gaitsmith {

// "Hip", "Femur" or "Tibia"
QString angle_label(int angle);

// Fig. 14 of Borrett and Beckerleg. Node n is wire n, and the last is the change of the angle.
Diagram circuit_diagram(const CircuitUnit& unit, int phase, int step, bool with_dead_wires);

Diagram network_diagram(const AnnGenome& genome, int phase, int step);

}  // namespace gaitsmith
