#include "core/analysis/hysteresis_choices.h"

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {

std::vector<Sweepable> sweepables(const Controller& controller) {
  std::vector<Sweepable> all;
  const std::vector<Input>& inputs = controller.shape().inputs;
  // A float's shortest decimal: the range of an input ends at 6.3, not at 6.3000002.
  const auto decimal = [](float value) { return *parse_number(number_text(value, 7)); };
  for (const auto& [index, input] : std::views::enumerate(inputs)) {
    all.push_back({input.name, input.help, input.unit, decimal(input.minimum),
                   decimal(input.maximum), decimal(input.usual), false, static_cast<int>(index)});
  }
  for (const Parameter& parameter : controller.parameters()) {
    if (!parameter.choices.empty() || index_of(inputs, parameter.name) >= 0) continue;
    all.push_back({parameter.name, parameter.help, parameter.unit, parameter.minimum,
                   parameter.maximum, parameter.value, parameter.whole});
  }
  return all;
}

Sweepable find_sweepable(const Controller& controller, const std::string& name) {
  const std::vector<Sweepable> all = sweepables(controller);
  if (const int index = index_of(all, name); index >= 0) return all[index];
  const auto names = all | std::views::transform(&Sweepable::name) | std::ranges::to<std::vector>();
  throw Error(name, "This controller has no such input or numeric parameter.",
              names.empty() ? "It has none at all." : "Use " + list_text(names) + ".");
}

std::vector<std::string> watchable_names(const Controller& controller) {
  const Shape& shape = controller.shape();
  std::vector<std::string> names;
  names.append_range(shape.states | std::views::take(controller.family_states()) |
                     std::views::transform(&State::name));
  names.append_range(shape.outputs | std::views::transform(&Output::name));
  return names;
}

std::vector<HysteresisPreset> hysteresis_presets(const Controller& controller) {
  std::vector<HysteresisPreset> presets{
      {"a", "4a: obstacle", {{"ir_left", -1, 1}, "O2"}},
      {"b",
       "4b: obstacles",
       {{"ir_left", -1, 1}, "O2", {{"ir_right", 1}, {"light_left", 1}, {"light_right", 1}}}},
      {"c", "4c: light", {{"light_left", -1, 1}, "O1"}},
      {"d", "4d: lights", {{"light_left", -1, 1}, "O2", {{"light_right", 1}}}}};
  const Shape& shape = controller.shape();
  const auto lacks = [&](const std::string& input) { return index_of(shape.inputs, input) < 0; };
  std::erase_if(presets, [&](const HysteresisPreset& preset) {
    const HysteresisSweep& sweep = preset.sweep;
    return lacks(sweep.swept.name) || index_of(shape.states, sweep.watch) < 0 ||
           std::ranges::any_of(sweep.holds | std::views::keys, lacks);
  });
  return presets;
}

HysteresisSweep default_sweep(const Controller& controller) {
  const std::vector<HysteresisPreset> presets = hysteresis_presets(controller);
  if (!presets.empty()) return presets.front().sweep;
  const std::vector<Sweepable> all = sweepables(controller);
  if (all.empty()) {
    throw Error("", "This controller has no input or parameter to sweep.",
                "Use a designed gait or a network.");
  }
  return {all.front().whole_range(), controller.shape().outputs.front().name};
}

SweptRange default_across(const Controller& controller, const std::string& swept) {
  const std::vector<Sweepable> all = sweepables(controller);
  if (all.size() < 2) {
    throw Error("", "A map needs two inputs or parameters, and this controller has fewer.",
                "Make a plain sweep.");
  }
  const int next = (index_of(all, swept) + 1) % static_cast<int>(all.size());
  const int left =
      swept.ends_with("_right") ? index_of(all, swept.substr(0, swept.rfind('_')) + "_left") : -1;
  return all[left >= 0 ? left : next].whole_range();
}

}  // namespace gaitsmith
