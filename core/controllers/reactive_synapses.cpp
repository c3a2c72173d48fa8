#include "core/controllers/reactive_synapses.h"

#include "core/controllers/reactive_weights.h"
#include "core/runtime/reactive.h"

namespace gaitsmith {
namespace {

using At = runtime::Reactive::At;
using W = runtime::Reactive::W;

class SynapseList {
 public:
  explicit SynapseList(const ReactiveController& controller)
      : shape_(controller.shape()), weights_(reactive_weights(controller.parameters())) {}

  void link(int from, int to, int weight, double sign = 1, const char* gate = "") {
    all.push_back(
        {shape_.states[from].name, shape_.states[to].name, sign * weights_[weight], gate});
  }
  void sense(int input, int to, int weight) {
    all.push_back({shape_.inputs[input].name, shape_.states[to].name, weights_[weight]});
  }
  void bias(int to, int weight) { all.push_back({"", shape_.states[to].name, weights_[weight]}); }

  std::vector<Synapse> all;

 private:
  const Shape& shape_;
  std::vector<float> weights_;
};

void add_preprocessor(SynapseList& list, int side) {
  using In = runtime::Reactive::In;
  const int other = 1 - side;
  list.sense(In::light_left + side, At::HL + side, W::light_input);
  list.sense(In::ir_left + side, At::HL + side, W::ir_priority);
  list.bias(At::HL + side, W::light_bias);
  list.link(At::O1 + side, At::O1 + side, W::self);
  list.link(At::O1 + other, At::O1 + side, W::cross);
  list.sense(In::ir_left + other, At::O1 + side, W::ir);
  list.link(At::HL + side, At::O1 + side, W::light);
  list.link(At::HL + other, At::O1 + side, W::light_cross);
}

void add_rhythm(SynapseList& list) {
  for (const int i : {0, 1}) {
    list.link(At::H1 + i, At::H1 + i, W::cpg_self);
    list.link(At::H2 - i, At::H1 + i, W::cpg_cross, i == 0 ? 1 : -1);
    list.link(At::I3, At::H3 + i, W::switch_input, i == 0 ? -1 : 1);
    list.bias(At::H13 + i, W::psn_output_bias);
  }
  list.bias(At::H3, W::switch_bias);
  for (int i = 0; i < 4; ++i) {
    list.link(i == 0 || i == 3 ? At::H1 : At::H2, At::H5 + i, W::psn_input);
    list.link(At::H3 + i % 2, At::H5 + i, W::psn_gate);
    list.link(At::H5 + i, At::H9 + i, W::psn_relay);
    list.bias(At::H9 + i, W::psn_relay_bias);
    list.link(At::H9 + i, At::H13 + i / 2, W::psn_output);
  }
}

void add_velocity(SynapseList& list, int vrn, int command) {
  list.link(At::H14, vrn + At::vrn_x, W::vrn_rhythm);
  list.link(command, vrn + At::vrn_y, W::vrn_command);
  for (int i = 0; i < 4; ++i) {
    const int hidden = vrn + At::vrn_hidden + i;
    list.link(vrn + At::vrn_x, hidden, W::vrn_a, i % 2 == 0 ? 1 : -1);
    list.link(vrn + At::vrn_y, hidden, W::vrn_a, i == 0 || i == 3 ? 1 : -1);
    list.bias(hidden, W::vrn_b);
    list.link(hidden, vrn + At::vrn_output, W::vrn_output, i < 2 ? 1 : -1);
  }
}

void add_motors(SynapseList& list, const ReactiveLeg& leg, int first) {
  const double sign = leg.first_group ? 1 : -1;
  const int vrn = leg.left ? At::left_vrn : At::right_vrn;
  list.link(vrn + At::vrn_output, first + At::TC, W::tc, sign);
  list.link(At::I1, first + At::TC, W::reflex, leg.front ? 1 : -1);
  list.link(At::H14, first + At::CTr, W::ctr, sign);
  list.link(At::I1, first + At::CTr, W::reflex);
  list.bias(first + At::CTr, W::ctr_bias);
  list.link(At::H13, first + At::FTi, W::fti, leg.left ? -sign : sign, "I2_used");
  list.link(At::I1, first + At::FTi, W::reflex);
  list.bias(first + At::FTi, W::fti_bias);
}

}  // namespace

std::vector<Synapse> reactive_synapses(const ReactiveController& controller) {
  SynapseList list(controller);
  for (const int side : {0, 1}) add_preprocessor(list, side);
  add_rhythm(list);
  add_velocity(list, At::left_vrn, At::I4);
  add_velocity(list, At::right_vrn, At::I5);
  for (int first = At::motors; const ReactiveLeg& leg : controller.legs()) {
    add_motors(list, leg, first);
    first += At::per_leg;
  }
  return std::move(list.all);
}

}  // namespace gaitsmith
