#include "core/simulation/wiring.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr int first_arena_sense = std::tuple_size_v<ImuReading>;

}  // namespace

std::vector<int> joint_sources(const Shape& shape, const Robot& robot) {
  std::vector<int> sources;
  for (const Joint* joint : robot.joints()) {
    // A recording's column may carry a joint's name, yet has no servo until it is bound.
    const int index = index_of(shape.outputs, joint->name);
    sources.push_back(index >= 0 && shape.outputs[index].speed != Output::unlimited ? index : -1);
  }
  return sources;
}

ImuReading read_imu(const BodyState& state) {
  const auto& [roll, pitch, yaw] = state.placement.rotation;
  const Vector3& spin = state.dynamics->spin;
  return {roll, pitch, yaw, spin[0], spin[1]};
}

std::vector<int> input_senses(const Shape& shape) {
  std::vector<int> senses(shape.inputs.size(), -1);
  int sense = 0;
  for (const char* name : {"roll", "pitch", "yaw", "roll_rate", "pitch_rate", "ir_left", "ir_right",
                           "light_left", "light_right"}) {
    if (const int input = index_of(shape.inputs, name); input >= 0) senses[input] = sense;
    ++sense;
  }
  return senses;
}

bool senses_arena(const Shape& shape) {
  return std::ranges::any_of(input_senses(shape),
                             [](int sense) { return sense >= first_arena_sense; });
}

void feed_inputs(ImuReading reading, std::span<const int> senses, std::span<float> inputs) {
  reading[2] = std::remainder(reading[2], 2 * pi);
  for (std::size_t input = 0; input < senses.size(); ++input) {
    const int sense = senses[input];
    if (sense >= 0 && sense < std::ssize(reading))
      inputs[input] = static_cast<float>(reading[sense]);
  }
}

void feed_inputs(const ArenaInputs& reading, std::span<const int> senses, std::span<float> inputs) {
  for (std::size_t input = 0; input < senses.size(); ++input) {
    if (senses[input] >= first_arena_sense)
      inputs[input] = reading[senses[input] - first_arena_sense];
  }
}

}  // namespace gaitsmith
