// Inverse kinematics of one leg in closed form: two links that move in a plane, behind an optional
// first joint that turns that plane (a hexapod's yaw, or a dog's roll).
//
// In the leg's own frame the first joint turns about z, and with it at zero the other two turn
// about y.
#ifndef GAITSMITH_RUNTIME_LEG_H
#define GAITSMITH_RUNTIME_LEG_H

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

struct Leg {
  // Places in a leg's table.
  enum {
    joints,           // 2 or 3
    hip,              // x, y and z in the body's frame
    axes = hip + 3,   // the leg frame's x, y and z axes, in the body's frame
    side = axes + 9,  // how far the foot is along y from the first axis
    outward,          // +1 or -1: the side of the first axis that the foot stands on
    pivot_x,          // where the first link starts
    pivot_z,
    first_length,
    second_length,
    first_heading,  // of each link with the joints at zero, from x towards z
    second_heading,
    bend,       // +1 or -1: the way that the knee bends
    knee_sign,  // -1 if the knee's axis is -y
    middle,     // of each joint's range
    size = middle + 3
  };

  // The angle that equals `angle`, and is within half a turn of `centre`.
  template <class Real>
  static Real nearest_turn(Real angle, Real centre) {
    const auto turn = Real(6.283185307179586);
    return angle - turn * whole_below(Real((angle - centre) / turn + Real(0.5f)));
  }

  // Writes the angles that put the foot at a point of the body's frame. Returns 0 if it gets there,
  // and otherwise how far short it stays.
  template <class Real, class Table>
  static Real solve(Table leg, const Real* foot, Real* angles) {
    Real local[3];
    for (int axis = 0; axis < 3; ++axis) {
      local[axis] = Real(0);
      for (int i = 0; i < 3; ++i) {
        local[axis] += Real(leg[axes + 3 * axis + i]) * (foot[i] - Real(leg[hip + i]));
      }
    }

    const int count = static_cast<int>(leg[joints]);
    Real radial = local[0];
    Real short_by(0);
    if (count == 3) {
      const Real offset(leg[side]);
      const Real square = local[0] * local[0] + local[1] * local[1];
      radial = Real(leg[outward]) * root(rectify(Real(square - offset * offset)));
      angles[0] = angle_of(Real(local[1] * radial - local[0] * offset),
                           Real(local[0] * radial + local[1] * offset));
      short_by = rectify(Real(magnitude(offset) - root(square)));
    }

    const Real x = radial - Real(leg[pivot_x]);
    const Real z = local[2] - Real(leg[pivot_z]);
    const Real a(leg[first_length]);
    const Real b(leg[second_length]);
    const Real square = x * x + z * z;
    const Real knee_cosine =
        limit(Real((square - a * a - b * b) / (Real(2) * a * b)), Real(-1), Real(1));
    const Real knee_sine = Real(leg[bend]) * root(Real(Real(1) - knee_cosine * knee_cosine));
    const Real along = a + b * knee_cosine;
    const Real across = b * knee_sine;
    const Real heading = angle_of(Real(z * along - x * across), Real(x * along + z * across));
    angles[count - 2] = Real(leg[first_heading]) - heading;
    angles[count - 1] =
        Real(leg[knee_sign]) *
        (Real(leg[second_heading]) - Real(leg[first_heading]) - angle_of(knee_sine, knee_cosine));
    for (int i = 0; i < count; ++i) angles[i] = nearest_turn(angles[i], Real(leg[middle + i]));

    const Real distance = root(square);
    return short_by + rectify(Real(distance - a - b)) +
           rectify(Real(magnitude(Real(a - b)) - distance));
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
