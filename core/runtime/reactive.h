// Reactive neural control, after Manoonpong, Pasemann and Woergoetter: a preprocessor that turns
// the sensors into two commands, and a modular network that turns five commands into steps. Every
// neuron gives the tanh of a weighted sum, and all are updated at once (eq. 1 and 2).
#ifndef GAITSMITH_RUNTIME_REACTIVE_H
#define GAITSMITH_RUNTIME_REACTIVE_H

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

struct Reactive {
  int legs;
  int outputs;

  // clang-format off
  struct In {
    enum {
      ir_left, ir_right, light_left, light_right, roll, pitch,
      forward, sideways, turn, I1, I2, I3, I4, I5, action, by_hand
    };
  };

  // The state: these, then the three motor neurons of each leg.
  struct At {
    enum {
      HL, HR, O1, O2,                                          // preprocessor
      H1, H2,                                                  // oscillator
      H3, H4, H5, H6, H7, H8, H9, H10, H11, H12, H13, H14,     // phase switch
      left_vrn, right_vrn = left_vrn + 7, I1 = right_vrn + 7,  // velocity networks
      I2, I3, I4, I5, mean_light, at_lamp, turned_over, motors,
      vrn_x = 0, vrn_y, vrn_hidden, vrn_output = vrn_hidden + 4,  // within a velocity network
      TC = 0, CTr, FTi, per_leg                                   // within a leg
    };
  };

  // The table: these, each action's I1 to I5, each leg, and each output.
  struct W {
    enum {
      self, cross, ir, light, light_cross, light_input, ir_priority, light_bias,
      cpg_self, cpg_cross,
      switch_bias, switch_input, psn_input, psn_gate,
      psn_relay, psn_relay_bias, psn_output, psn_output_bias,
      vrn_rhythm, vrn_command, vrn_a, vrn_b, vrn_output,
      tc, ctr, ctr_bias, fti, fti_bias, reflex,
      light_share, stop_above, go_below, over_below, upright_above, count
    };
  };
  // clang-format on
  enum { commands = 5, actions = 12, legs_at = W::count + actions * commands };
  // Each is +1 or -1: which of the two groups a leg steps with, whether it is on the right, and
  // whether it is a front leg.
  enum { group, on_right, in_front, per_leg };
  enum { motor, centre, gain, per_output };

  template <class Real>
  static Real neuron(Real activation) {
    return hyperbolic_tangent(activation);
  }

  // 1 or 0. It keeps its value unless it is set or cleared.
  template <class Real>
  static Real latch(Real before, bool set, bool clear) {
    return select(set || (before > Real(0.5f) && !clear), Real(1), Real(0));
  }

  // Fig. 3. O1 reverses the left legs, and O2 the right.
  template <class Real, class Table>
  static void preprocess(Table w, const Real* was, const Real* inputs, Real* now) {
    for (int side = 0; side < 2; ++side) {
      const int other = 1 - side;
      now[At::HL + side] =
          neuron(Real(w[W::light_input]) * inputs[In::light_left + side] +
                 Real(w[W::ir_priority]) * inputs[In::ir_left + side] + Real(w[W::light_bias]));
      now[At::O1 + side] = neuron(
          Real(w[W::self]) * was[At::O1 + side] + Real(w[W::cross]) * was[At::O1 + other] +
          Real(w[W::ir]) * inputs[In::ir_left + other] + Real(w[W::light]) * was[At::HL + side] +
          Real(w[W::light_cross]) * was[At::HL + other]);
    }
  }

  // Whether it is at a lamp, and whether it is on its back. Each has two thresholds, so that noise
  // does not make it flicker.
  template <class Real, class Table>
  static void detect(Table w, const Real* was, const Real* inputs, Real* now) {
    const Real reading = (inputs[In::light_left] + inputs[In::light_right]) / Real(2);
    const Real light =
        was[At::mean_light] + Real(w[W::light_share]) * (reading - was[At::mean_light]);
    now[At::mean_light] = select(magnitude(light) > Real(1e-12f), light, Real(0));
    now[At::at_lamp] =
        latch(was[At::at_lamp], light > Real(w[W::stop_above]), light < Real(w[W::go_below]));
    const Real up = cosine(inputs[In::roll]) * cosine(inputs[In::pitch]);
    now[At::turned_over] =
        latch(was[At::turned_over], Real(w[W::over_below]) > up, Real(w[W::upright_above]) < up);
  }

  // The I4 or I5 that gives about that share of the full stride, which is reached early.
  template <class Real>
  static Real for_stride(Real share) {
    return -share / (Real(6) - Real(5) * share * share * share * share);
  }

  // I1 to I5 come from the first of these that is in use: a named action; forward, sideways and
  // turn; the inputs I4 and I5; the sensors.
  template <class Real, class Table>
  static void command(Table w, const Real* was, const Real* inputs, Real* now) {
    for (int i = 0; i < commands; ++i) now[At::I1 + i] = inputs[In::I1 + i];
    const Real ahead = inputs[In::forward];
    const Real aside = inputs[In::sideways];
    const Real turn = inputs[In::turn];
    const int action = static_cast<int>(inputs[In::action] + Real(0.5f));
    if (action > 0) {
      const Table row = w + (W::count + (action - 1) * commands);
      for (int i = 0; i < commands; ++i) now[At::I1 + i] = Real(row[i]);
    } else if (ahead < Real(1) || aside != Real(0) || turn != Real(0)) {
      const Real most = greater(Real(magnitude(ahead) + magnitude(turn)), Real(1));
      now[At::I2] = Real(1) - magnitude(aside);
      now[At::I3] =
          select(aside == Real(0), was[At::I3], select(aside > Real(0), Real(1), Real(0)));
      now[At::I4] = for_stride(Real((ahead - turn) / most));
      now[At::I5] = for_stride(Real((ahead + turn) / most));
    } else if (inputs[In::by_hand] < Real(0.5f) && inputs[In::I4] == Real(-1) &&
               inputs[In::I5] == Real(-1)) {
      // Weakly self-connected, O1 and O2 can flip at every step. The mean of two steps keeps that
      // from shaking the servos.
      for (int side = 0; side < 2; ++side) {
        const Real steering = (now[At::O1 + side] + was[At::O1 + side]) / Real(2);
        now[At::I4 + side] = select(now[At::at_lamp] > Real(0), Real(0), steering);
      }
    }
    now[At::I1] = greater(greater(now[At::I1], inputs[In::I1]), now[At::turned_over]);
  }

  // Two neurons a quarter of a cycle apart.
  template <class Real, class Table>
  static void oscillate(Table w, const Real* was, Real* now) {
    const Real self(w[W::cpg_self]);
    const Real cross(w[W::cpg_cross]);
    now[At::H1] = neuron(self * was[At::H1] + cross * was[At::H2]);
    now[At::H2] = neuron(self * was[At::H2] - cross * was[At::H1]);
  }

  // I3 decides which of H1 and H2 comes out as H13, and which as H14.
  template <class Real, class Table>
  static void switch_phase(Table w, const Real* was, Real* now) {
    const Real choice = Real(w[W::switch_input]) * was[At::I3];
    now[At::H3] = neuron(Real(w[W::switch_bias]) - choice);
    now[At::H4] = neuron(choice);
    for (int i = 0; i < 4; ++i) {
      const Real rhythm = was[i == 0 || i == 3 ? At::H1 : At::H2];
      now[At::H5 + i] =
          neuron(Real(w[W::psn_input]) * rhythm + Real(w[W::psn_gate]) * was[At::H3 + i % 2]);
      now[At::H9 + i] =
          neuron(Real(w[W::psn_relay]) * was[At::H5 + i] + Real(w[W::psn_relay_bias]));
    }
    for (int i = 0; i < 2; ++i) {
      const Real* const pair = was + (At::H9 + 2 * i);
      now[At::H13 + i] =
          neuron(Real(w[W::psn_output]) * (pair[0] + pair[1]) + Real(w[W::psn_output_bias]));
    }
  }

  // A velocity-regulating network, whose output is close to x times y.
  template <class Real, class Table>
  static void multiply(Table w, Real rhythm, Real command, const Real* was, Real* now) {
    now[At::vrn_x] = neuron(Real(w[W::vrn_rhythm]) * rhythm);
    now[At::vrn_y] = neuron(Real(w[W::vrn_command]) * command);
    const Real sum = Real(w[W::vrn_a]) * (was[At::vrn_x] + was[At::vrn_y]);
    const Real difference = Real(w[W::vrn_a]) * (was[At::vrn_x] - was[At::vrn_y]);
    const Real bias(w[W::vrn_b]);
    now[At::vrn_hidden] = neuron(bias + sum);
    now[At::vrn_hidden + 1] = neuron(bias - sum);
    now[At::vrn_hidden + 2] = neuron(bias + difference);
    now[At::vrn_hidden + 3] = neuron(bias - difference);
    const Real* const h = was + At::vrn_hidden;
    now[At::vrn_output] = neuron(Real(w[W::vrn_output]) * ((h[0] + h[1]) - (h[2] + h[3])));
  }

  // A leg pushes because its swing comes through more neurons than its lift, and so lags it.
  template <class Real, class Table>
  static void move_leg(Table w, Table leg, const Real* was, Real* now) {
    const Real sign(leg[group]);
    const Real side(leg[on_right]);
    const Real stride = was[(side > Real(0) ? At::right_vrn : At::left_vrn) + At::vrn_output];
    const Real reflex = Real(w[W::reflex]) * was[At::I1];
    const Real sidestep = sign * side * (Real(1) - was[At::I2]) * was[At::H13];
    now[At::TC] = neuron(Real(w[W::tc]) * sign * stride + Real(leg[in_front]) * reflex);
    now[At::CTr] = neuron(Real(w[W::ctr]) * sign * was[At::H14] + Real(w[W::ctr_bias]) + reflex);
    now[At::FTi] = neuron(Real(w[W::fti]) * sidestep + Real(w[W::fti_bias]) + reflex);
  }

  // The scratch memory holds At::motors values.
  template <class Real, class Table>
  void step(Table w, Real* now, const Real* inputs, Real* result, Real* was) const {
    for (int i = 0; i < At::motors; ++i) {
      was[i] = select(magnitude(now[i]) < Real(1000), now[i], Real(0.1f));
    }
    preprocess(w, was, inputs, now);
    detect(w, was, inputs, now);
    command(w, was, inputs, now);
    oscillate(w, was, now);
    switch_phase(w, was, now);
    for (int side = 0; side < 2; ++side) {
      const int vrn = side == 0 ? At::left_vrn : At::right_vrn;
      multiply(w, was[At::H14], was[At::I4 + side], was + vrn, now + vrn);
    }
    Real* const motors = now + At::motors;
    for (int leg = 0; leg < legs; ++leg) {
      move_leg(w, w + (legs_at + per_leg * leg), was, motors + At::per_leg * leg);
    }
    for (int i = 0; i < outputs; ++i) {
      const Table joint = w + (legs_at + per_leg * legs + per_output * i);
      result[i] = Real(joint[centre]) + Real(joint[gain]) * motors[static_cast<int>(joint[motor])];
    }
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
