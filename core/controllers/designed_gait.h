// A designed gait as a controller: foot paths and inverse kinematics, obeying the commands.
#pragma once

#include "core/controllers/capabilities.h"
#include "core/controllers/family.h"
#include "core/gait/gait.h"

namespace gaitsmith {

// Its first state is `phase`, the phase of the cycle that Footfall and Problem count in.
class DesignedGait : public Controller, public CycleSource {
 public:
  DesignedGait(RobotPtr robot, Gait gait);

  const Gait& gait() const { return gait_; }

  std::string kind() const override { return "gait"; }
  double period() const override { return gait_.period; }
  Json save() const override;
  Parameters parameters() const override;
  ControllerPtr with(const Parameters& edited) const override;
  void require_usable(const std::string& place,
                      const std::vector<std::string>& suspects) const override;
  Cycle cycle() const override;

 private:
  RobotPtr robot_;
  Gait gait_;
};

// The preset of that name; see pattern_names.
ControllerPtr preset_controller(const RobotPtr& robot, const std::string& pattern);

Family designed_gait_family();

}  // namespace gaitsmith
