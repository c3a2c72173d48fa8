#include "core/simulation/rollout.h"

#include <algorithm>
#include <cmath>

#include "core/optimize/dice.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/wiring.h"

namespace gaitsmith {
namespace {

// Of one seed's random numbers. The body has the first.
enum Stream : std::uint8_t { trial_stream = 2, push_stream, sensor_stream };

// The IMU as the controller gets it: late, biased and noisy.
class FaultyImu {
 public:
  FaultyImu(const SensorFaults& faults, std::uint64_t seed, double step, const BodyState& start)
      : faults_(faults),
        dice_(seed, sensor_stream),
        bias_{dice_.within(faults.bias), dice_.within(faults.bias)},
        past_(std::lround(faults.latency / step) + 1, read_imu(start)) {}

  void add(const BodyState& state) {
    past_[oldest_] = read_imu(state);
    oldest_ = (oldest_ + 1) % past_.size();
  }

  ImuReading read() {
    ImuReading reading = past_[oldest_];
    for (std::size_t i = 0; i < reading.size(); ++i) {
      reading[i] += bias_[i] + dice_.within(i < 3 ? faults_.angle_noise : faults_.rate_noise);
    }
    return reading;
  }

 private:
  SensorFaults faults_;
  Dice dice_;
  ImuReading bias_;
  std::vector<ImuReading> past_;
  std::size_t oldest_ = 0;
};

Knock random_knock(const Pushes& pushes, double start, Dice& dice) {
  const auto force = [&] {
    const double size = dice.between(pushes.least, pushes.most);
    return std::copysign(size, dice.within(1));
  };
  return {{pushes.fore_and_aft * force(), force(), 0}, start, pushes.duration, pushes.height};
}

}  // namespace

Pushes standard_pushes(const Robot& robot) {
  constexpr double papers_mass = 1.524;    // kg
  constexpr double papers_length = 0.228;  // m
  const double scale = robot.mass() / papers_mass;
  return {.least = 70 * scale,
          .most = 100 * scale,
          .height = 0.1 * robot.body_length() / papers_length};
}

Conditions standard_trial(const Robot& robot, std::uint64_t seed, double difficulty) {
  Dice dice(seed, trial_stream);
  Pushes pushes = standard_pushes(robot);
  pushes.least *= difficulty;
  pushes.most *= difficulty;
  return {.terrain = {.kind = difficulty > 0 ? Terrain::Kind::bumps : Terrain::Kind::flat,
                      .height = difficulty * dice.between(0.01, 0.02),
                      .seed = static_cast<std::uint32_t>(dice.bits())},
          .pushes = pushes,
          .sensors = {.angle_noise = difficulty * 0.05,
                      .rate_noise = difficulty * 0.005,
                      .bias = difficulty * 0.05,
                      .latency = difficulty * dice.between(0, 0.04)},
          .variation = {.mass = difficulty * 0.2,
                        .inertia = difficulty * 0.5,
                        .strength = difficulty * 0.2,
                        .friction = std::lerp(1.0, dice.between(0.5, 1.25), difficulty)},
          .servo_step = difficulty * 1.5 * degree,
          .seed = seed};
}

struct Rollout::Parts {
  RobotPtr robot;
  PhysicsBody body{robot};
  WalkMeter meter{robot};
};

Rollout::Rollout(RobotPtr robot) : parts_(std::make_unique<Parts>(std::move(robot))) {}
Rollout::Rollout(Rollout&&) noexcept = default;
Rollout& Rollout::operator=(Rollout&&) noexcept = default;
Rollout::~Rollout() = default;

WalkMeasures Rollout::run(const ControllerPtr& controller, const Conditions& conditions,
                          const std::stop_token& stop) {
  auto& [robot, body, meter] = *parts_;
  const Shape& shape = controller->shape();
  const std::vector<int> sources = joint_sources(shape, *robot);
  const std::vector<int> senses = input_senses(shape);
  const int parts = body.steps_in(shape.step);
  const double part = shape.step / parts;
  const long steps = steps_lasting(conditions.seconds, shape.step);
  const double notch = conditions.servo_step;

  Stepper stepper(controller);
  std::vector<float> angles = robot->standing_angles();
  body.reset(conditions.terrain, conditions.variation, conditions.seed, conditions.start);
  const BodyState& state = body.state();
  meter.start(conditions.terrain, state, angles);
  FaultyImu imu(conditions.sensors, conditions.seed, part, state);
  Dice push_dice(conditions.seed, push_stream);
  Knock knock;

  for (long step = 0; step < steps && !state.fell && !stop.stop_requested(); ++step) {
    feed_inputs(imu.read(), senses, stepper.inputs());
    const std::span<const float> outputs = stepper.step();
    for (std::size_t joint = 0; joint < sources.size(); ++joint) {
      if (sources[joint] < 0) continue;
      const float angle = outputs[sources[joint]];
      angles[joint] = notch > 0 ? static_cast<float>(notch * std::rint(angle / notch)) : angle;
    }
    for (int i = 0; i < parts; ++i) {
      if (body.time() >= knock.start + knock.duration) {
        knock =
            random_knock(conditions.pushes, knock.start + conditions.pushes.interval, push_dice);
        body.knock(knock);
      }
      body.step(angles, part);
      meter.add(state, angles, part);
      imu.add(state);
    }
  }
  return meter.measures(static_cast<double>(steps) * shape.step);
}

}  // namespace gaitsmith
