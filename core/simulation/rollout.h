// A controller walking in physics under stated conditions, as fast as can be: the path of training.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "core/controllers/controller.h"
#include "core/simulation/walk_measures.h"
#include "core/simulation/world.h"

namespace gaitsmith {

// Knocks on the body. Each has a random size, and comes from a random side.
struct Pushes {
  double least = 0;  // N, sideways
  double most = 0;
  double fore_and_aft = 0.1;    // a share of that, forwards or backwards
  double interval = 1.25;       // s before the first, and between them
  double duration = 1.0 / 240;  // s
  double height = 0.1;          // m above the body's origin
};

// What is wrong with the IMU. Noise and bias are uniform, up to that size.
struct SensorFaults {
  double angle_noise = 0;  // rad, new in each step
  double rate_noise = 0;   // rad/s
  double bias = 0;         // rad, on roll and pitch, for the whole rollout
  double latency = 0;      // s
};

// How the robot differs from its description. 0.2 is a random factor from 0.8 to 1.2.
struct Variation {
  double mass = 0;      // for each link
  double inertia = 0;   // for each link
  double strength = 0;  // for each servo
  double friction = 1;  // the coefficient itself
};

// By default all is ideal.
struct Conditions {
  double seconds = real_walk_seconds;
  Terrain terrain;
  Pushes pushes;
  SensorFaults sensors;
  Variation variation;
  double servo_step = 0;   // rad; servos take only whole multiples of it
  std::uint64_t seed = 1;  // of the pushes, the sensors' faults and the variation
  double start = 0;        // m along x; away from 0 the robot is let down onto the terrain itself
};

// The sine-net paper's pushes, of 70 to 100 N on its robot. They grow with this robot's mass, and
// their height with its length.
Pushes standard_pushes(const Robot& robot);

// 10 s on bumps of 10 to 20 mm, with the paper's pushes, noise, servo steps and random ranges. Each
// of these shrinks with `difficulty`, to the ideal at 0. The seed decides all that is random.
Conditions standard_trial(const Robot& robot, std::uint64_t seed, double difficulty = 1);

// Make one for each thread, and keep it: building it takes milliseconds.
class Rollout {
 public:
  explicit Rollout(RobotPtr robot);
  Rollout(Rollout&&) noexcept;
  Rollout& operator=(Rollout&&) noexcept;
  ~Rollout();

  // From standing, with the usual commands. It ends at a fall or a blow-up; `seconds` and the
  // speeds still count the whole time asked for. The result depends on the arguments alone, bit for
  // bit, unless it is stopped. It has no stability margin.
  WalkMeasures run(const ControllerPtr& controller, const Conditions& conditions,
                   const std::stop_token& stop = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gaitsmith
