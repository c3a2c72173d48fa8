// Reactive neural control as a controller.
#pragma once

#include "core/controllers/family.h"
#include "core/controllers/named_values.h"
#include "core/controllers/reactive_legs.h"

namespace gaitsmith {

// Its inputs are ir_left, ir_right, light_left, light_right, roll and pitch, then forward,
// sideways, turn, I1 to I5, action and by_hand. Its states are those of runtime::Reactive::At:
// among them O1, O2, I1_used to I5_used, at_lamp, and TC_LEG, CTr_LEG and FTi_LEG.
class ReactiveController : public Controller, public NamedValues {
 public:
  // `legs` are the robot's reactive_legs.
  ReactiveController(RobotPtr robot, std::vector<ReactiveLeg> legs, Parameters parameters);

  const std::vector<ReactiveLeg>& legs() const { return legs_; }

  std::string kind() const override { return "reactive"; }
  double period() const override;
  Json save() const override;
  Parameters parameters() const override { return parameters_; }
  ControllerPtr with(const Parameters& edited) const override;
  std::vector<std::string> value_names(std::string_view input) const override;

 private:
  RobotPtr robot_;
  std::vector<ReactiveLeg> legs_;
  Parameters parameters_;
};

// Its `make` and `load` throw Error if the robot's legs lack the three roles.
Family reactive_family();

}  // namespace gaitsmith
