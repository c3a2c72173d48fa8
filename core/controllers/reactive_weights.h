// What can be set in reactive neural control.
#pragma once

#include <vector>

#include "core/base/parameters.h"

namespace gaitsmith {

inline constexpr double reactive_step = 0.0372;  // s

// With their defaults. Weights that mirror each other on the two sides are one parameter.
Parameters reactive_parameters();

// The start of the runtime's table: runtime::Reactive::W.
std::vector<float> reactive_weights(const Parameters& parameters);

}  // namespace gaitsmith
