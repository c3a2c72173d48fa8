// A sine-net as a controller.
#pragma once

#include "core/controllers/family.h"
#include "core/controllers/sine_net_weights.h"

namespace gaitsmith {

// Its inputs are roll, pitch, roll_rate, pitch_rate and perhaps yaw. Its states are phase_N for
// each neuron, felt_INPUT, and with yaw `course` and `course_wait`.
class SineNet : public Controller {
 public:
  explicit SineNet(SineWeights weights);

  const SineWeights& weights() const { return weights_; }

  std::string kind() const override { return "sine-net"; }
  double period() const override { return weights_.period(); }
  Json save() const override;
  Parameters parameters() const override { return sine_settings(weights_); }
  ControllerPtr with(const Parameters& edited) const override;

 private:
  SineWeights weights_;
};

// Its `make` gives 12 neurons with yaw that play the robot's default gait, and ignore the sensors.
Family sine_net_family();

}  // namespace gaitsmith
