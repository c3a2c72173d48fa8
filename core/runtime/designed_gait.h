// A designed gait: each foot follows a path by its phase, and inverse kinematics gives the angles.
#ifndef GAITSMITH_RUNTIME_DESIGNED_GAIT_H
#define GAITSMITH_RUNTIME_DESIGNED_GAIT_H

#include "leg.h"
#include "scalar.h"

namespace gaitsmith {
namespace runtime {

template <class Real>
struct PathPoint {
  Real sweep;   // in cycles of the body's motion, ahead of the middle of the stance
  Real height;  // 0 to 1
  Real swung;   // 0 on the ground, and rising to 1 through the swing
};

// The foot leaves and meets the ground at the ground's own speed, so it never scuffs.
template <class Real>
PathPoint<Real> path_point(Real since_landing, Real duty, Real peak, Real fullness) {
  const Real one(1);
  const Real swing = rectify(Real(since_landing - duty)) / (one - duty);
  // This warp of the swing's time takes `peak` to one half.
  const Real warped = swing * (one - peak) / (swing * (one - peak) + (one - swing) * peak);
  const Real arch = Real(4) * warped * (one - warped);
  const Real bump = arch * arch;
  const PathPoint<Real> point = {Real(0.5f) * duty - since_landing + smooth_step(swing),
                                 bump * (one + fullness * (one - bump)), smooth_step(swing)};
  return point;
}

struct DesignedGait {
  int legs;
  int commands;  // 3: forward, turn and sideways; 2 if the legs cannot go sideways

  // Places in the state. The commands follow the inputs at a limited rate, and `activity` rises
  // from 0, standing, to 1, lifting the feet. After the commands come three values for each leg:
  // how far changes of command have left its foot from its path, along x, along y and about z.
  enum { phase, activity, forward, turn, sideways };

  // Places in the table. The strides are the body's motion in a cycle at a full command.
  enum {
    steps_per_cycle,
    command_change,
    activity_change,
    lift,
    peak,
    fullness,
    forward_stride,
    backward_stride,
    turn_stride,
    sideways_stride,
    first_leg
  };
  // Places in each leg's part. `home` is the foot's place in the middle of its stance.
  enum { landing, duty, home, kinematics = home + 3, per_leg = kinematics + Leg::size };

  template <class Real, class Table>
  static PathPoint<Real> point_of(Table table, Table leg, Real at) {
    return path_point(wrap(Real(at - Real(leg[landing]))), Real(leg[duty]), Real(table[peak]),
                      Real(table[fullness]));
  }

  // Writes a foot's place in the body's frame: `height` up, and where its home would be after the
  // body had moved along an arc by `shift`, which is x, y and yaw.
  template <class Real, class Table>
  static void place_foot(Table leg, const Real* shift, Real height, Real* foot) {
    // The angle is small, so series give sin(a) / a and (1 - cos(a)) / a.
    const Real a = shift[2];
    const Real square = a * a;
    const Real along = Real(1) - square / Real(6) * (Real(1) - square / Real(20));
    const Real across = a / Real(2) * (Real(1) - square / Real(12) * (Real(1) - square / Real(30)));
    const Real x = shift[0] - a * Real(leg[home + 1]);
    const Real y = shift[1] + a * Real(leg[home]);
    foot[0] = Real(leg[home]) + along * x - across * y;
    foot[1] = Real(leg[home + 1]) + across * x + along * y;
    foot[2] = Real(leg[home + 2]) + height;
  }

  template <class Real, class Table>
  void step(Table table, Real* state, const Real* inputs, Real* outputs, Real* /*scratch*/) const {
    Real before[3];
    Real motion[3];
    const Real earlier = state[phase];
    body_motion(table, state, before);
    follow_commands(table, state, inputs);
    body_motion(table, state, motion);
    state[phase] = next_phase(earlier, Real(table[steps_per_cycle]));

    const Real full[3] = {Real(table[forward_stride]), Real(table[sideways_stride]),
                          Real(table[turn_stride])};
    for (int index = 0; index < legs; ++index) {
      const Table leg = table + (first_leg + index * per_leg);
      const PathPoint<Real> from = point_of(table, leg, earlier);
      const PathPoint<Real> to = point_of(table, leg, state[phase]);
      // A foot on the ground stays put when a command changes, and makes up for it in the air.
      const Real held = select(to.swung > Real(0), Real(0), to.sweep);
      const Real kept =
          select(to.swung < from.swung, Real(0),
                 Real(Real(1) - to.swung) / greater(Real(Real(1) - from.swung), Real(1e-6f)));
      Real* const astray = state + (forward + commands + 3 * index);
      Real shift[3];
      Real extent(0);
      for (int i = 0; i < 3; ++i) {
        astray[i] = kept * limit(number_or(astray[i], Real(0)), Real(-full[i]), full[i]) -
                    held * (motion[i] - before[i]);
        shift[i] = to.sweep * motion[i] + astray[i];
        extent += magnitude(shift[i]) / greater(full[i], Real(1e-9f));
      }
      // It slides rather than go further than a steady walk would take it.
      const Real most =
          Real(1.001f) * greater(magnitude(to.sweep), Real(Real(0.5f) * Real(leg[duty])));
      const Real excess = Real(1) - most / greater(extent, most);
      for (int i = 0; i < 3; ++i) {
        astray[i] -= excess * shift[i];
        shift[i] -= excess * shift[i];
      }
      Real foot[3];
      place_foot(leg, shift, Real(smooth_step(state[activity]) * Real(table[lift]) * to.height),
                 foot);
      Leg::solve(leg + kinematics, foot, outputs);
      outputs += static_cast<int>((leg + kinematics)[Leg::joints]);
    }
  }

  // The commands share one stride between them, so that together they stay within reach.
  template <class Real, class Table>
  void follow_commands(Table table, Real* state, const Real* inputs) const {
    Real demand(0);
    for (int i = 0; i < commands; ++i) demand += magnitude(inputs[i]);
    const Real change(table[command_change]);
    Real moving = demand;
    for (int i = 0; i < commands; ++i) {
      state[forward + i] =
          approach(eased(state, forward + i), Real(inputs[i] / greater(demand, Real(1))), change);
      moving += magnitude(state[forward + i]);
    }
    state[activity] =
        approach(limit(state[activity], Real(0), Real(1)),
                 select(moving > Real(0), Real(1), Real(0)), Real(table[activity_change]));
  }

  // The body's x, y and yaw in one cycle.
  template <class Real, class Table>
  void body_motion(Table table, const Real* state, Real* motion) const {
    const Real ahead = eased(state, forward);
    motion[0] =
        ahead * select(ahead < Real(0), Real(table[backward_stride]), Real(table[forward_stride]));
    motion[1] = commands > 2 ? eased(state, sideways) * Real(table[sideways_stride]) : Real(0);
    motion[2] = eased(state, turn) * Real(table[turn_stride]);
  }

  template <class Real>
  static Real eased(const Real* state, int command) {
    return limit(number_or(state[command], Real(0)), Real(-1), Real(1));
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
