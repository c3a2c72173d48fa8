// How the plan, the plots and the 3D view colour an arena.
#pragma once

#include <QColor>
#include <array>
#include <optional>
#include <ranges>
#include <span>

#include "core/simulation/run.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {

inline QColor lamp_colour() { return {0xf5, 0xb8, 0x1c}; }
inline QColor left_colour() { return leg_colour(0); }
inline QColor right_colour() { return leg_colour(3); }

// IR1 to IR4. The inner pair has its side's colour, and the outer a paler one.
inline QColor infrared_colour(int sensor) {
  return std::array{leg_colour(5), right_colour(), left_colour(), leg_colour(4)}.at(sensor);
}

// The last collision in those frames, if it is new enough to be shown. A leg touches only for a
// part of each step, and the sign should not flicker.
inline std::optional<Collision> shown_collision(
    std::span<const std::shared_ptr<const Frame>> past) {
  constexpr double memory = 1.2;  // s
  for (const auto& frame : past | std::views::reverse) {
    if (past.back()->time - frame->time > memory) break;
    if (frame->body.collision) return frame->body.collision;
  }
  return std::nullopt;
}

}  // namespace gaitsmith
