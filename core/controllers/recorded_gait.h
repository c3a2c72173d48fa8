// A recording's averaged cycle, played over and over.
#pragma once

#include "core/controllers/capabilities.h"
#include "core/controllers/family.h"
#include "core/gait/recording_binding.h"

namespace gaitsmith {

// It has no inputs, and its first state is `phase`.
//
// Unbound, its outputs are the columns, clamped a little outside their own range, with no servo
// speed and no fade. Bound, they are the joints of the bound columns in the columns' order, then
// the robot's other joints, which stand.
class RecordedGait : public Controller, public CycleSource {
 public:
  // Throws Error on a binding that names an unknown joint, or one joint twice. `period` is the one
  // to play at; 0 is the recorded one.
  RecordedGait(RobotPtr robot, Cycle recorded, Binding binding = {}, double period = 0);

  // As imported: the columns' own names, and the recorded period.
  const Cycle& recorded() const { return recorded_; }
  const Binding& binding() const { return binding_; }
  bool is_bound() const { return !binding_.empty(); }
  // The same recording under another binding; an empty one unbinds it.
  std::shared_ptr<const RecordedGait> bound(Binding binding) const;
  // The shortest period that the servos can follow; 0 if it is not bound.
  double shortest_period() const;

  std::string kind() const override { return "recording"; }
  double period() const override { return played_.period; }
  Json save() const override;
  // `period`; and `bound`, no or yes, which binds by propose_binding.
  Parameters parameters() const override;
  ControllerPtr with(const Parameters& edited) const override;
  // Throws Error if it is bound and leaves a joint's range or outruns a servo.
  void require_usable(const std::string& place,
                      const std::vector<std::string>& suspects) const override;
  Cycle cycle() const override { return played_; }

 private:
  struct Parts;
  explicit RecordedGait(Parts parts);

  RobotPtr robot_;
  Cycle recorded_;
  Binding binding_;
  Cycle played_;  // one track for each output
};

Family recorded_gait_family();

}  // namespace gaitsmith
