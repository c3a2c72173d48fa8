// A reactive controller's network as a diagram.
#pragma once

#include "core/controllers/reactive.h"
#include "widgets/diagrams/diagram.h"

namespace gaitsmith {

struct Frame;

// The wires are laid out once, and the activations filled in for each frame.
class ReactiveDiagram {
 public:
  // Of the motor neurons it has those of two legs, given by their places in the robot.
  ReactiveDiagram(const ReactiveController& controller, int left_leg, int right_leg);

  Diagram at(const Frame& frame) const;

 private:
  struct Signal {
    bool is_input = false;
    int index = 0;
  };

  Diagram diagram_;
  std::vector<Signal> signals_;  // one for each node
};

}  // namespace gaitsmith
