// A controller driving a robot.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/controllers/controller.h"
#include "core/simulation/body.h"
#include "core/simulation/world.h"

namespace gaitsmith {

class ArenaSensors;
struct ArenaReading;

// All that is known of one moment.
struct Frame {
  double time = 0;
  std::vector<float> inputs, state, outputs;  // the controller's
  std::vector<float> angles;                  // asked of the joints; one that nothing drives stands
  BodyState body;
  std::shared_ptr<const ArenaReading> sensed;  // see arena_sensors.h; null on open ground
};

// Whether any of its outputs is a joint of the robot. An unbound recording's are not.
bool drives(const Controller& controller, const Robot& robot);

class Run {
 public:
  // In physics, the controller's sensors read the body, unless set_input holds them. Without
  // physics they sense nothing. Those of infrared and light read the arena, in either case.
  Run(RobotPtr robot, ControllerPtr controller, const World& world = {});

  const Frame& frame() const { return frame_; }
  const RobotPtr& robot() const { return robot_; }
  Stepper& stepper() { return stepper_; }
  Body& body() { return *body_; }

  // Throws Error on an unknown name or a value out of range.
  void set_input(const std::string& name, double value);

  // The robot stays where it is, and walks on among those objects.
  void set_arena(ArenaPtr arena);
  const ArenaPtr& arena() const { return arena_; }

  // Goes on from here with another controller. Commands of the same name keep their values, and the
  // joints move on from where they are. With `keep_state`, so do states of the same name.
  void hand_over(ControllerPtr controller, bool keep_state);

  const Frame& step();

 private:
  void connect_joints();
  void sense_arena();

  RobotPtr robot_;
  Stepper stepper_;
  std::unique_ptr<Body> body_;
  std::vector<int> sources_;  // for each joint, the output that drives it, or -1
  std::vector<int> senses_;   // for each input, the reading of the body that feeds it, or -1
  double start_time_ = 0;     // of the present controller
  long steps_ = 0;            // since then
  Frame frame_;
  ArenaPtr arena_;
  std::shared_ptr<ArenaSensors> sensors_;  // null on open ground
};

}  // namespace gaitsmith
