#include "core/simulation/wiring.h"

#include <cmath>

namespace gaitsmith {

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
  for (const char* name : {"roll", "pitch", "yaw", "roll_rate", "pitch_rate"}) {
    if (const int input = index_of(shape.inputs, name); input >= 0) senses[input] = sense;
    ++sense;
  }
  return senses;
}

void feed_inputs(ImuReading reading, std::span<const int> senses, std::span<float> inputs) {
  reading[2] = std::remainder(reading[2], 2 * pi);
  for (std::size_t input = 0; input < senses.size(); ++input) {
    if (senses[input] >= 0) inputs[input] = static_cast<float>(reading[senses[input]]);
  }
}

}  // namespace gaitsmith
