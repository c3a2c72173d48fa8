#include "core/controllers/reactive_weights.h"

#include <array>
#include <cmath>

#include "core/runtime/reactive.h"

namespace gaitsmith {
namespace {

using W = runtime::Reactive::W;

struct Weight {
  int at;
  const char* group;
  const char* name;
  const char* label;
  double value;
  double minimum, maximum;
  const char* help;
};

constexpr const char* sensing = "Preprocessor";
constexpr const char* rhythm = "Oscillator";
constexpr const char* phase = "Phase switch";
constexpr const char* velocity = "Velocity networks";
constexpr const char* motors = "Motor neurons";
constexpr const char* stopping = "Lamp and reflex";

// clang-format off
constexpr auto weights = std::to_array<Weight>({
  {W::self, "", "self_connection", "Self-connection", 2, 0, 6,
   "From O1 and O2 to themselves (W1, W2): the stronger, the wider the hysteresis."},
  {W::cross, sensing, "cross_connection", "Cross-connection", -3.5, -10, 10,
   "Between O1 and O2 (W3, W4)."},
  {W::ir, sensing, "ir_weight", "Infrared", 7, -15, 15,
   "From each side's infrared to the output that turns away from it (W5, W6)."},
  {W::light, sensing, "light_weight", "Light", 4.5, -10, 10, "From HL to O1, and HR to O2 (W7, W8)."},
  {W::light_cross, sensing, "light_cross", "Light across", -4.5, -10, 10,
   "From HL to O2, and HR to O1 (W11, W12)."},
  {W::light_input, sensing, "light_input", "Light input", 1.5, -5, 5,
   "From each light sensor to HL or HR."},
  {W::ir_priority, sensing, "ir_priority", "Infrared priority", -2, -5, 5,
   "From each side's infrared to HL or HR, so that an obstacle hides the lamp (W9, W10)."},
  {W::light_bias, sensing, "light_bias", "Light bias", -1.5, -5, 5, "Of HL and HR (B1, B2)."},
  {W::cpg_self, rhythm, "cpg_self", "Self-connection", 1.5, 0, 3,
   "From H1 and H2 to themselves. Under about 1 the rhythm dies away."},
  {W::cpg_cross, rhythm, "cpg_cross", "Cross-connection", 0.4, -1.5, 1.5,
   "From H2 to H1, and negated from H1 to H2: the stronger, the faster the steps."},
  {W::switch_bias, phase, "switch_bias", "Switch bias", 1, -5, 5, "Of H3."},
  {W::switch_input, phase, "switch_input", "Switch input", 1, -5, 5, "From I3 to H4, and negated to H3."},
  {W::psn_input, phase, "psn_input", "Rhythm", 0.5, -5, 5, "From H1 and H2 to H5 to H8."},
  {W::psn_gate, phase, "psn_gate", "Gate", -5, -10, 10, "From H3 and H4 to H5 to H8."},
  {W::psn_relay, phase, "psn_relay", "Relay", 0.5, -5, 5, "From each of H5 to H8 to one of H9 to H12."},
  {W::psn_relay_bias, phase, "psn_relay_bias", "Relay bias", 0.5, -5, 5, "Of H9 to H12."},
  {W::psn_output, phase, "psn_output", "Output", 3, -10, 10, "From H9 to H12 to H13 and H14."},
  {W::psn_output_bias, phase, "psn_output_bias", "Output bias", -1.35, -5, 5, "Of H13 and H14."},
  {W::vrn_rhythm, velocity, "vrn_rhythm", "Rhythm", 1.75, -5, 5, "From H14 to each network's x."},
  {W::vrn_command, velocity, "vrn_command", "Command", 5, -10, 10,
   "From I4 or I5 to the network's y."},
  {W::vrn_a, velocity, "vrn_a", "A", 1.7246, -5, 5, "From x and y to the hidden neurons."},
  {W::vrn_b, velocity, "vrn_b", "B", -2.48285, -5, 5, "The hidden neurons' bias."},
  {W::vrn_output, velocity, "vrn_output", "Output", 0.5, -5, 5, "From the hidden neurons to VL or VR."},
  {W::tc, motors, "tc_weight", "Swing", -2.5, -10, 10, "From VL or VR to the TC neurons."},
  {W::ctr, motors, "ctr_weight", "Lift", 5, -10, 10, "From H14 to the CTr neurons."},
  {W::ctr_bias, motors, "ctr_bias", "Lift bias", -1, -5, 5,
   "Of the CTr neurons: the lower, the longer a foot stays down."},
  {W::fti, motors, "fti_weight", "Reach", -2.2, -10, 10,
   "From H13 to the FTi neurons, when I2 is 0."},
  {W::fti_bias, motors, "fti_bias", "Reach bias", 1, -5, 5, "Of the FTi neurons."},
  {W::reflex, motors, "reflex_weight", "Reflex", 10, -20, 20, "From I1 to every motor neuron."},
  {W::stop_above, stopping, "stop_light", "Stop above", 0.94, -1, 1,
   "The mean light above which it marches on the spot. At 1 it never stops."},
});
// clang-format on

Parameter angle(const char* name, const char* label, double value, double most, const char* help,
                const char* group = "") {
  return {.name = name,
          .label = label,
          .help = help,
          .unit = Unit::radian,
          .maximum = most,
          .value = value,
          .group = group};
}

}  // namespace

Parameters reactive_parameters() {
  Parameters parameters;
  for (const Weight& weight : weights) {
    parameters.add({.name = weight.name,
                    .label = weight.label,
                    .help = weight.help,
                    .minimum = weight.minimum,
                    .maximum = weight.maximum,
                    .value = weight.value,
                    .group = weight.group});
  }
  parameters.add({.name = "stop_margin",
                  .label = "Stop margin",
                  .help = "How far the mean light must fall below that before it walks on.",
                  .value = 0.12,
                  .group = stopping});
  parameters.add({.name = "light_smoothing",
                  .label = "Light smoothing",
                  .help = "The time over which the mean light is averaged.",
                  .unit = Unit::second,
                  .maximum = 2,
                  .value = 0.3,
                  .group = stopping});
  parameters.add(angle("reflex_tilt", "Reflex tilt", 80 * degree, pi,
                       "The tilt past which the reflex begins. It ends at three quarters of that.",
                       stopping));
  parameters.add(angle("swing", "Swing", 0.3, 0.8, "How far a leg swings to either side."));
  parameters.add(angle("lift", "Lift", 0.2, 0.8, "How far a lift joint turns up and down."));
  parameters.add(angle("reach", "Reach", 0.18, 0.5, "How far a reach joint turns in a side step."));
  parameters.add(angle("splay", "Splay", 45 * degree, 60 * degree,
                       "How far the front legs point forward, and the hind legs back."));
  return parameters;
}

std::vector<float> reactive_weights(const Parameters& parameters) {
  std::array<double, W::count> table{};
  for (const Weight& weight : weights) table[weight.at] = parameters[weight.name];
  table[W::go_below] = table[W::stop_above] - parameters["stop_margin"];
  table[W::light_share] = reactive_step / (reactive_step + parameters["light_smoothing"]);
  table[W::over_below] = std::cos(parameters["reflex_tilt"]);
  table[W::upright_above] = std::cos(0.75 * parameters["reflex_tilt"]);
  return {table.begin(), table.end()};
}

}  // namespace gaitsmith
