// The Earth's pull.
#pragma once

namespace gaitsmith {

inline constexpr double gravity = 9.81;  // m/s²

}  // namespace gaitsmith
