// Colours that carry meaning. They are told apart with any common kind of colour blindness, and
// show on both the light and the dark theme.
#pragma once

#include <QColor>
#include <array>

namespace gaitsmith {

// The colour of a leg, in every plot and in the 3D view; also of any other numbered series.
inline QColor leg_colour(int leg) {
  // Okabe and Ito's palette, with its yellow darkened and its black turned grey.
  static constexpr std::array<QRgb, 8> palette{0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                               0x56b4e9, 0xcc79a7, 0xb8a800, 0x8c8c8c};
  return {palette[static_cast<unsigned>(leg) % palette.size()]};
}

inline QColor good_colour() { return {0x1a, 0x9c, 0x6b}; }
inline QColor force_colour() { return {0xb0, 0x4c, 0xe0}; }
inline QColor problem_colour() { return {0xe0, 0x4b, 0x3a}; }

}  // namespace gaitsmith
