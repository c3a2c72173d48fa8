// What the two evolved controllers of Borrett and Beckerleg share: the step sequencer, the joint
// accumulators, and the map from the paper's leg angles to a robot's joints.
#ifndef GAITSMITH_RUNTIME_EVOLVED_H
#define GAITSMITH_RUNTIME_EVOLVED_H

#include <stdint.h>

#include "scalar.h"

namespace gaitsmith {
namespace runtime {

// A leg's angles are in degrees: the hip forwards (gamma), then the femur (alpha) and the tibia
// (beta) upwards from the horizontal.
enum { hip_angle, femur_angle, tibia_angle };
enum { ground_phase, air_phase };
constexpr int leg_angles = 3;
constexpr int leg_phases = 2;
constexpr int phase_steps = 10;

// One counter times all the legs, so the tripods cannot fall out of step. To turn, the right side
// reads it mirrored about the middle of a phase, and so runs against the left (section 6.2). The
// middle is the one place where both readings agree, so a turn begins and ends only there.
struct Sequencer {
  static constexpr int per_step = 1024;
  static constexpr int per_phase = phase_steps * per_step;
  static constexpr int per_cycle = leg_phases * per_phase;
  static constexpr int middle = per_phase / 2;
  static constexpr int full_command = 256;

  int position;  // 0 up to per_cycle
  bool turning;
  int balance;  // turning that is owed; at most 2 * full_command either way

  // One tick. The commands go from -full_command to full_command, and a full one moves the counter
  // by `pace`.
  void advance(int forward, int turn, int pace) {
    const int32_t command = greater(magnitude(forward), magnitude(turn));
    int travel = static_cast<int>(command * pace / full_command);
    const int past_middle = position % per_phase - middle;
    int way = direction(forward, turn);
    if (way == 0) way = past_middle > 0 ? -1 : 1;  // the other command waits for the nearest middle
    const int to_middle = (per_phase - way * past_middle) % per_phase;
    if (to_middle < travel) {
      move(way * to_middle);
      travel -= to_middle;
      choose(magnitude(forward), magnitude(turn));
      way = direction(forward, turn);
    }
    move(way * travel);
  }

  // Where a leg is in its own cycle, which begins with the ground phase.
  int position_of(bool right, bool second_tripod, bool interpolate) const {
    int at = interpolate ? position : position - position % per_step;
    if (turning && right) at = per_phase - at;
    if (second_tripod) at -= per_phase;
    return at < 0 ? at + per_cycle : at;
  }

  // In the state, the position is a share of the cycle. Any values there give a valid sequencer.
  enum { phase_state, turning_state, balance_state, states };

  template <class Real>
  static Sequencer read(const Real* state) {
    const Real most(2 * full_command);
    return {static_cast<int>(wrap(state[phase_state]) * Real(per_cycle) + Real(0.5f)) % per_cycle,
            state[turning_state] > Real(0.5f),
            static_cast<int>(limit(state[balance_state], Real(-most), most))};
  }

  template <class Real>
  void write(Real* state) const {
    state[phase_state] = Real(position) / Real(per_cycle);
    state[turning_state] = Real(turning ? 1 : 0);
    state[balance_state] = Real(balance);
  }

  // An input of -1 to 1 as a command.
  template <class Real>
  static int command_of(Real input) {
    const int size = static_cast<int>(magnitude(input) * Real(full_command) + Real(0.5f));
    return input < Real(0) ? -size : size;
  }

 private:
  // In a left turn the left side, which reads the counter as it is, walks backwards.
  int direction(int forward, int turn) const {
    const int command = turning ? -turn : forward;
    return (command > 0 ? 1 : 0) - (command < 0 ? 1 : 0);
  }

  void move(int by) {
    position += by;
    if (position < 0) position += per_cycle;
    if (position >= per_cycle) position -= per_cycle;
  }

  // Shares the half cycles between walking and turning in the ratio of the commands, as
  // Bresenham's line shares its steps between two axes.
  void choose(int forward, int turn) {
    turning = turn != 0 && (forward == 0 || balance + turn >= forward);
    balance += turning ? -2 * forward : 2 * turn;
  }
};

// The accumulator of one leg angle through a phase: phase_steps + 1 values. It is loaded with the
// phase's start and its last step ends on the next phase's start, so nothing is left to add up.
template <class Real>
void accumulate(Real start, const Real* increments, Real next_start, Real* path) {
  path[0] = start;
  for (int i = 1; i < phase_steps; ++i) path[i] = path[i - 1] + increments[i - 1];
  path[phase_steps] = next_start;
}

// A Brain has `genes`, the length of one phase's genome, and `increments`, which gives the change
// of each leg angle at each step of that phase.
//
// The table holds each leg's mounting, and then for each design of leg and each phase the start
// pose and the genome. The inputs are forward and turn; the outputs go leg by leg.
template <class Brain>
struct EvolvedWalker {
  int legs;
  int designs;
  int pace;
  int interpolate;

  enum { leg_design, leg_right, leg_tripod, leg_offsets };
  static constexpr int leg_scales = leg_offsets + leg_angles;
  static constexpr int per_leg = leg_scales + leg_angles;
  static constexpr int per_genome = leg_angles + Brain::genes;
  static constexpr int path_length = phase_steps + 1;
  static constexpr int scratch_size = leg_angles * (phase_steps + path_length);

  template <class Real, class Table>
  void step(Table table, Real* state, const Real* inputs, Real* outputs, Real* scratch) const {
    Sequencer sequencer = Sequencer::read(state);
    sequencer.advance(Sequencer::command_of(inputs[0]), Sequencer::command_of(inputs[1]), pace);
    sequencer.write(state);

    for (int design = 0; design < designs; ++design) {
      for (int phase = 0; phase < leg_phases; ++phase) {
        trace(table + legs * per_leg + design * leg_phases * per_genome, phase, scratch);
        for (int leg = 0; leg < legs; ++leg) {
          const Table mount = table + leg * per_leg;
          const int at =
              sequencer.position_of(mount[leg_right] > 0, mount[leg_tripod] > 0, interpolate != 0);
          if (static_cast<int>(mount[leg_design]) == design && at / Sequencer::per_phase == phase) {
            drive(mount, scratch, at % Sequencer::per_phase, outputs + leg * leg_angles);
          }
        }
      }
    }
  }

  // Leaves the path of each leg angle through that phase at the start of `scratch`.
  template <class Real, class Table>
  static void trace(Table design, int phase, Real* scratch) {
    const Table own = design + phase * per_genome;
    const Table next = design + (1 - phase) * per_genome;
    Real* const increments = scratch + leg_angles * path_length;
    Brain::increments(own + leg_angles, phase, increments);
    for (int i = 0; i < leg_angles; ++i) {
      accumulate(Real(own[i]), increments + i * phase_steps, Real(next[i]),
                 scratch + i * path_length);
    }
  }

  template <class Real, class Table>
  static void drive(Table mount, const Real* paths, int at, Real* joints) {
    const int whole_steps = at / Sequencer::per_step;
    const Real part = Real(at % Sequencer::per_step) / Real(Sequencer::per_step);
    for (int i = 0; i < leg_angles; ++i) {
      const Real* const from = paths + i * path_length + whole_steps;
      joints[i] = from[0] + part * (from[1] - from[0]);
    }
    joints[tibia_angle] = joints[tibia_angle] - joints[femur_angle];  // its servo rides the femur
    for (int i = 0; i < leg_angles; ++i) {
      joints[i] = Real(mount[leg_offsets + i]) + Real(mount[leg_scales + i]) * joints[i];
    }
  }
};

}  // namespace runtime
}  // namespace gaitsmith

#endif
