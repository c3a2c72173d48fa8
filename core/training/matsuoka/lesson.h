// What a network is to learn.
#pragma once

#include <vector>

#include "core/controllers/controller.h"
#include "core/gait/cycle.h"

namespace gaitsmith {

using JointGroups = std::vector<std::vector<int>>;  // places among the outputs

struct Lesson {
  Cycle cycle;
  std::vector<Output> outputs;  // one for each track
  std::vector<double> scales;   // what each track's error is divided by
  JointGroups legs;
  JointGroups blocks;  // each is read from its own joints' units alone
};

// Whether the trainer's options ask for a block readout. Left on `auto`, the paper's method has
// one.
bool wants_blocks(const Parameters& options);

// The target is a CycleSource. Throws Error if none of its joints moves.
Lesson lesson_of(const Controller& target, const Robot& robot, bool block_readout);

// The robot's legs. Columns that are not its joints go together if their names begin alike, as
// LF_coxa and LF_femur do, and failing that in threes.
JointGroups legs_among(const std::vector<Output>& outputs, const Robot& robot);

// The tracks of those joints over their scales, at `rows` even phases of one cycle, row by row.
std::vector<double> scaled_rows(const Lesson& lesson, const std::vector<int>& joints, int rows);

// The fewest harmonics with which a Fourier series comes within that error, up to `most`.
int harmonics_for(const Lesson& lesson, double error, int most);

}  // namespace gaitsmith
