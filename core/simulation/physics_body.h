// The robot in physics: servos of limited torque and speed, on ground with friction.
#pragma once

#include <functional>
#include <memory>

#include "core/simulation/body.h"
#include "core/simulation/rollout.h"
#include "core/simulation/world.h"

namespace gaitsmith {

struct Contact;
struct GroundPose;

inline constexpr double physics_step = 1.0 / 240;  // s, at most

// A push that comes and goes at set times, whatever the steps are.
struct Knock {
  Vector3 force{};      // in the world's frame
  double start = 0;     // s since the reset
  double duration = 0;  // s
  double height = 0;    // above the body's origin
};

class PhysicsBody : public Body {
 public:
  // It starts at the origin, standing and settled under its weight. Throws Error if MuJoCo cannot
  // take the robot.
  explicit PhysicsBody(RobotPtr robot, const Terrain& terrain = {},
                       double longest_step = physics_step);
  ~PhysicsBody() override;

  const BodyState& state() const override { return state_; }
  void advance(std::span<const float> angles, double seconds) override;
  void push(const Vector3& force) override { push_ = force; }
  void set_arena(const ArenaPtr& arena) override;

  // Starts again there, in place of the origin. It is called at most once.
  void start_at(const GroundPose& start);

  // Drops it on its back where it is, with the masses as they are described.
  void turn_over();
  // Starts again, moved that far along x. Nothing of the past remains.
  void reset(const Terrain& terrain, const Variation& variation = {}, std::uint64_t seed = 1,
             double x = 0);
  // It takes the place of the last one.
  void knock(const Knock& knock) { knock_ = knock; }
  // It is called after each step, with the step's length.
  void watch(std::function<void(double)> watcher) { watcher_ = std::move(watcher); }

  const Terrain& terrain() const { return terrain_; }
  double time() const { return time_; }

  // `advance` is this many equal steps, and then finds the support polygon, which a step does not.
  int steps_in(double seconds) const;
  void step(std::span<const float> angles, double seconds);

 private:
  struct Parts;

  std::span<Contact> find_contacts();
  void read_pose();
  void find_support();

  RobotPtr robot_;
  double longest_step_;
  std::unique_ptr<Parts> parts_;
  Terrain terrain_;
  double friction_ = 1;
  double time_ = 0;
  Vector3 push_{};
  Knock knock_;
  std::function<void(double)> watcher_;
  BodyState state_;
};

}  // namespace gaitsmith
