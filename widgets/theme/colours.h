// Colours that carry meaning. They are told apart with any common kind of colour blindness, and
// show on both the light and the dark theme.
#pragma once

#include <QColor>

#include "core/robot/paint.h"

namespace gaitsmith {

// The colour of a leg, in every plot and in the 3D view; also of any other numbered series.
inline QColor leg_colour(int leg) { return {leg_paint(leg)}; }

inline QColor good_colour() { return {0x1a, 0x9c, 0x6b}; }
inline QColor force_colour() { return {0xb0, 0x4c, 0xe0}; }
inline QColor problem_colour() { return {0xe0, 0x4b, 0x3a}; }

}  // namespace gaitsmith
