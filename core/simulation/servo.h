// A hobby servo: a geared DC motor under proportional control.
#pragma once

#include <algorithm>

namespace gaitsmith {

struct Servo {
  static constexpr double full_error = 0.1;  // rad at which the motor gets its whole voltage
  static constexpr double spin_up = 0.0116;  // s; gives 0.002 kg m² at 0.9 N m and 5.23 rad/s

  double stall_torque = 0;
  double free_speed = 0;

  // The back EMF, which leaves no torque at the free speed.
  double damping() const { return stall_torque / free_speed; }

  // Of the rotor, seen through the gears. Without it light legs chatter, and a robot can walk
  // backwards.
  double inertia() const { return spin_up * damping(); }

  // The longest step in which its control loop is followed well.
  double longest_step() const { return full_error / free_speed / 2; }

  double torque(double error, double speed) const {
    const double drive = std::clamp(error / full_error, -1.0, 1.0);
    return stall_torque * std::clamp(drive - speed / free_speed, -1.0, 1.0);
  }
};

}  // namespace gaitsmith
