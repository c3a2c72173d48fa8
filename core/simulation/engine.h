// The one adapter to MuJoCo: the robot's links and joints, moved by torques, contacts and a push.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <Eigen/Geometry>

#include "core/robot/robot.h"
#include "core/simulation/ground_contact.h"

namespace gaitsmith {

class Engine {
 public:
  // Positions and velocities start with the body's. Its position is followed by a quaternion, and
  // its velocity in the world by its spin about its own axes. Then come the joints.
  static constexpr int body_positions = 7;
  static constexpr int body_velocities = 6;

  // All that acts during one step.
  struct Loads {
    std::span<const double> torques;  // on each joint
    std::span<const double> rotors;   // the inertia that each joint has of its own
    std::span<Contact> contacts;      // they get their forces
    double friction = 1;
    Eigen::Vector3d push = Eigen::Vector3d::Zero();  // on the body, in the world's frame
    Eigen::Vector3d push_point = Eigen::Vector3d::Zero();
  };

  // Throws Error if MuJoCo cannot take the robot.
  explicit Engine(const Robot& robot);
  ~Engine();

  // Puts it at rest there, with each link's mass and inertia multiplied by its factor. Nothing of
  // the past remains.
  void reset(std::span<const double> positions, std::span<const double> mass_factors,
             std::span<const double> inertia_factors);

  // False if the simulation blew up. Its values then mean nothing until the next reset.
  [[nodiscard]] bool step(const Loads& loads, double seconds);

  std::span<const double> positions() const;
  std::span<const double> velocities() const;
  Vector3 acceleration() const;  // of the body, in the last step
  Vector3 centre_of_mass() const;
  std::span<const Eigen::Isometry3d> frames() const { return frames_; }  // the body's first

 private:
  struct Mujoco;

  void place_links();
  void solve(const Loads& loads);

  std::unique_ptr<Mujoco> mujoco_;
  std::vector<double> masses_, inertias_, rotors_;  // as described
  std::vector<Eigen::Isometry3d> frames_;
};

}  // namespace gaitsmith
