// The colours of a robot's parts, as 0xRRGGBB.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/robot/robot.h"

namespace gaitsmith {

// Okabe and Ito's palette, with its yellow darkened and its black turned grey.
inline std::uint32_t leg_paint(int leg) {
  constexpr std::array<std::uint32_t, 8> palette{0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                                 0x56b4e9, 0xcc79a7, 0xb8a800, 0x8c8c8c};
  return palette[static_cast<unsigned>(leg) % palette.size()];
}

// `leg` is the one that the part belongs to, and -1 for the body.
inline std::uint32_t paint_of(Solid::Finish finish, int leg) {
  switch (finish) {
    case Solid::Finish::shell:
      return 0xd6dbe3;
    case Solid::Finish::metal:
      return 0x9ea6b0;
    case Solid::Finish::servo:
      return 0x40424d;
    case Solid::Finish::limb:
      return leg_paint(leg);
    case Solid::Finish::rubber:
      return 0x262629;
  }
  std::unreachable();
}

}  // namespace gaitsmith
