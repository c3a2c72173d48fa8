// What every gait, recording and trained network is. A controller never changes, so threads and
// undo states share it; an edit makes a new one.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/parameters.h"
#include "core/controllers/equations.h"
#include "core/controllers/shape.h"

namespace gaitsmith {

class Controller;
using ControllerPtr = std::shared_ptr<const Controller>;

class Controller : public std::enable_shared_from_this<Controller> {
 public:
  virtual ~Controller() = default;

  // The states end with those of the output stage.
  const Shape& shape() const { return shape_; }
  // The table starts with the output stage's part; see runtime::Layout.
  const Equations& equations() const { return equations_; }
  int family_states() const;

  virtual std::string kind() const = 0;
  // Of its cycle under the usual inputs, in seconds; 0 if it has none.
  virtual double period() const = 0;
  // What its family's `load` reads back.
  virtual Json save() const = 0;

  // What the user can set, with the present values.
  virtual Parameters parameters() const { return {}; }
  virtual ControllerPtr with(const Parameters& /*edited*/) const { return shared_from_this(); }

  // Throws Error if the robot could not follow it. The window lets the user pass through such
  // values, but they are never trained on, exported, or saved by the command line. `suspects` are
  // the parameters that were changed last.
  virtual void require_usable(const std::string& /*place*/,
                              const std::vector<std::string>& /*suspects*/) const {}

  // A capability of capabilities.h, or a family's own class; null if it is not one.
  template <class Capability>
  const Capability* as() const {
    return dynamic_cast<const Capability*>(this);
  }

 protected:
  // Both arguments describe the family alone; the output stage is added here.
  Controller(Shape shape, Equations equations);

 private:
  Shape shape_;
  Equations equations_;
};

// A running controller: `gait_reset` and `gait_step` of an export, bit for bit.
class Stepper {
 public:
  explicit Stepper(ControllerPtr controller);

  const ControllerPtr& controller() const { return controller_; }
  std::span<float> inputs() { return inputs_; }
  std::span<float> state() { return state_; }
  std::span<const float> inputs() const { return inputs_; }
  std::span<const float> state() const { return state_; }
  std::span<const float> outputs() const { return outputs_; }

  std::span<const float> step();

 private:
  ControllerPtr controller_;
  std::vector<float> inputs_, state_, outputs_, scratch_;
};

}  // namespace gaitsmith
