// A controller driving a robot.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/table.h"
#include "core/controllers/controller.h"
#include "core/simulation/body.h"

namespace gaitsmith {

// All that is known of one moment.
struct Frame {
  double time = 0;
  std::vector<float> inputs, state, outputs;  // the controller's
  std::vector<float> angles;                  // the robot's joints; one that nothing drives stands
  BodyState body;
};

// Whether any of its outputs is a joint of the robot. An unbound recording's are not.
bool drives(const Controller& controller, const Robot& robot);

class Run {
 public:
  Run(RobotPtr robot, ControllerPtr controller);

  const Frame& frame() const { return frame_; }
  Stepper& stepper() { return stepper_; }

  // Throws Error on an unknown name or a value out of range.
  void set_input(const std::string& name, double value);

  // Goes on from here with another controller. Commands of the same name keep their values, and the
  // joints move on from where they are. With `keep_state`, so do states of the same name.
  void hand_over(ControllerPtr controller, bool keep_state);

  const Frame& step();

 private:
  void connect_joints();

  RobotPtr robot_;
  Stepper stepper_;
  std::unique_ptr<Body> body_;
  std::vector<int> sources_;  // for each joint, the output that drives it, or -1
  double start_time_ = 0;     // of the present controller
  long steps_ = 0;            // since then
  Frame frame_;
};

struct Walk {
  double distance = 0;  // along the world's x
  double drift = 0;     // along the world's y
  double heading = 0;
  bool fell = false;
  std::optional<double> least_margin;
  Table log;  // time, the outputs, then x, y, z, roll, pitch and yaw, after each step
};

// Steps the run for that long.
Walk walk(Run& run, double seconds, bool keep_log = true);

}  // namespace gaitsmith
