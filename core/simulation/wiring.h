// How a controller is joined to a robot: by the names of its signals.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/controllers/shape.h"
#include "core/simulation/body.h"

namespace gaitsmith {

// For each joint, the output that drives it, or -1.
std::vector<int> joint_sources(const Shape& shape, const Robot& robot);

// Roll, pitch and yaw, then the rates of roll and pitch.
using ImuReading = std::array<double, 5>;

// It needs physics.
ImuReading read_imu(const BodyState& state);

// `ir_left`, `ir_right`, `light_left` and `light_right`.
using ArenaInputs = std::array<float, 4>;
inline constexpr ArenaInputs nothing_sensed{-1, -1, -1, -1};

// For each input, its place in an ImuReading and then ArenaInputs, counted through, or -1.
std::vector<int> input_senses(const Shape& shape);

// Whether it has any of the ArenaInputs.
bool senses_arena(const Shape& shape);

// Sets the inputs that have a sense. The yaw is wrapped to half a turn either way.
void feed_inputs(ImuReading reading, std::span<const int> senses, std::span<float> inputs);
void feed_inputs(const ArenaInputs& reading, std::span<const int> senses, std::span<float> inputs);

}  // namespace gaitsmith
