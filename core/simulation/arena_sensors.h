// The four infrared and two light sensors of Manoonpong, Pasemann and Wörgötter's hexapod. They are
// level, and turn with the robot's heading.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/simulation/arena.h"

namespace gaitsmith {

class Obstacle;

struct SensorRay {
  Vector3 from{}, to{};
  bool hit = false;  // it ends on an obstacle; a ray of light does so when its lamp is shadowed
};

// Values go from -1, for nothing sensed, to 1.
struct ArenaReading {
  static constexpr int rays_in_cone = 3;

  std::array<float, 4> infrared{};  // IR1 to IR4, from the right to the left
  std::array<float, 2> light{};     // left, right
  std::array<std::array<SensorRay, rays_in_cone>, 4> cones;
  std::array<std::optional<SensorRay>, 2> beams;  // towards the lamp that each light sensor faces

  // See ArenaInputs.
  std::array<float, 4> inputs() const {
    return {(infrared[2] + infrared[3]) / 2, (infrared[0] + infrared[1]) / 2, light[0], light[1]};
  }
};

// With defaults that suit the robot's size.
Parameters sensor_parameters(const Robot& robot);

class ArenaSensors {
 public:
  explicit ArenaSensors(const Arena& arena);
  ~ArenaSensors();

  // The noise depends on the seed and the time alone.
  ArenaReading read(const Placement& body, double time) const;

 private:
  struct Cone;
  struct Mount;

  void read_light(int side, const Mount& mount, ArenaReading& reading) const;

  std::vector<Obstacle> obstacles_;
  std::vector<GroundPose> lamps_;
  std::vector<Cone> cones_;
  double forward_, overlap_, light_back_, light_near_, light_range_, light_side_, noise_;
  std::uint64_t seed_;
};

}  // namespace gaitsmith
