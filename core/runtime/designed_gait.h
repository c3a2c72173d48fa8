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
                                 bump * (one + fullness * (one - bump))};
  return point;
}

struct DesignedGait {
  int legs;
  int commands;  // 3: forward, turn and sideways; 2 if the legs cannot go sideways

  // Places in the state. The commands follow the inputs at a limited rate, and `activity` rises
  // from 0, standing, to 1, lifting the feet.
  enum { phase, activity, forward, turn, sideways };

  // Places in the table. The strides are the body's motion in a cycle at a full command.
  enum {
    steps_per_cycle,
    command_change,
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

  // The body's motion in one cycle, and how high the feet go.
  template <class Real>
  struct Motion {
    Real x, y, yaw, lift;
  };

  // Writes one leg's angles at a phase of the cycle. Returns how far its foot is out of reach.
  template <class Real, class Table>
  static Real place_leg(Table table, int index, Real at, const Motion<Real>& motion, Real* angles) {
    const Table leg = table + (first_leg + index * per_leg);
    const PathPoint<Real> point = path_point(wrap(Real(at - Real(leg[landing]))), Real(leg[duty]),
                                             Real(table[peak]), Real(table[fullness]));
    // A foot on the ground goes round the centre of the turn. The angle is small, so series give
    // sin(a) / a and (1 - cos(a)) / a.
    const Real a = motion.yaw * point.sweep;
    const Real square = a * a;
    const Real along = Real(1) - square / Real(6) * (Real(1) - square / Real(20));
    const Real across = a / Real(2) * (Real(1) - square / Real(12) * (Real(1) - square / Real(30)));
    const Real x = point.sweep * motion.x - a * Real(leg[home + 1]);
    const Real y = point.sweep * motion.y + a * Real(leg[home]);
    const Real foot[3] = {Real(leg[home]) + along * x - across * y,
                          Real(leg[home + 1]) + across * x + along * y,
                          Real(leg[home + 2]) + motion.lift * point.height};
    return Leg::solve(leg + kinematics, foot, angles);
  }

  template <class Real, class Table>
  void step(Table table, Real* state, const Real* inputs, Real* outputs, Real* /*scratch*/) const {
    // The commands share one stride between them, so that together they stay within reach.
    Real demand(0);
    for (int i = 0; i < commands; ++i) demand += magnitude(inputs[i]);
    const Real change(table[command_change]);
    Real moving = demand;
    for (int i = 0; i < commands; ++i) {
      Real& command = state[forward + i];
      command = approach(limit(number_or(command, Real(0)), Real(-1), Real(1)),
                         Real(inputs[i] / greater(demand, Real(1))), change);
      moving += magnitude(command);
    }
    state[activity] = approach(limit(state[activity], Real(0), Real(1)),
                               select(moving > Real(0), Real(1), Real(0)), change);
    state[phase] = next_phase(state[phase], Real(table[steps_per_cycle]));

    const Motion<Real> motion = {
        state[forward] * select(state[forward] < Real(0), Real(table[backward_stride]),
                                Real(table[forward_stride])),
        commands > 2 ? state[sideways] * Real(table[sideways_stride]) : Real(0),
        state[turn] * Real(table[turn_stride]), smooth_step(state[activity]) * Real(table[lift])};
    for (int leg = 0; leg < legs; ++leg) {
      place_leg(table, leg, state[phase], motion, outputs);
      outputs += static_cast<int>(table[first_leg + leg * per_leg + kinematics + Leg::joints]);
    }
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
