// What a sweep can be made of.
#pragma once

#include <string>
#include <vector>

#include "core/analysis/hysteresis.h"

namespace gaitsmith {

// An input or a parameter.
struct Sweepable {
  std::string name;
  std::string help;
  Unit unit = Unit::none;
  double minimum = 0;
  double maximum = 0;
  double value = 0;  // unless it is held or swept
  bool whole = false;
  int input = -1;  // its place among the inputs; -1 for a parameter

  SweptRange whole_range() const { return {name, minimum, maximum}; }
};

// The inputs, then the parameters.
std::vector<Sweepable> sweepables(const Controller& controller);

// Throws Error if there is none of that name.
Sweepable find_sweepable(const Controller& controller, const std::string& name);

// The family's states, then the outputs.
std::vector<std::string> watchable_names(const Controller& controller);

struct HysteresisPreset {
  std::string name;   // "a"
  std::string label;  // "4a: obstacle"
  HysteresisSweep sweep;
};

// Those panels of Manoonpong, Pasemann and Woergoetter's Fig. 4 whose signals the controller has.
std::vector<HysteresisPreset> hysteresis_presets(const Controller& controller);

// The first preset; without one, the first sweepable against the first output. Throws Error if
// there is nothing to sweep.
HysteresisSweep default_sweep(const Controller& controller);

// A second axis for a map: the input that mirrors `swept` on the other side, or the next one.
// Throws Error if there is nothing else to sweep.
SweptRange default_across(const Controller& controller, const std::string& swept);

}  // namespace gaitsmith
