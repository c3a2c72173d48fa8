// The twelve actions of reactive neural control: the paper's Table I.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace gaitsmith {

struct ReactiveAction {
  std::string_view name;          // "turn_left"
  std::string_view label;         // "Turn left"
  std::array<float, 5> commands;  // I1 to I5
};

// The input `action` counts them from 1.
inline constexpr std::array<ReactiveAction, 12> reactive_actions{{
    {"forward", "Forward", {0, 1, 0, -1, -1}},
    {"backward", "Backward", {0, 1, 0, 1, 1}},
    {"turn_right", "Turn right", {0, 1, 0, -1, 1}},
    {"turn_left", "Turn left", {0, 1, 0, 1, -1}},
    {"march", "March", {0, 1, 0, 0, 0}},
    {"forward_right", "Forward right", {0, 0, 0, -1, -1}},
    {"backward_right", "Backward right", {0, 0, 0, 1, 1}},
    {"sideways_right", "Sideways right", {0, 0, 0, 0, 0}},
    {"forward_left", "Forward left", {0, 0, 1, -1, -1}},
    {"backward_left", "Backward left", {0, 0, 1, 1, 1}},
    {"sideways_left", "Sideways left", {0, 0, 1, 0, 0}},
    {"reflex", "Reflex", {1, 1, 0, 0, 0}},
}};

// The place in that list of the action that a reactive controller in this state is nearest to.
int present_action(std::span<const float> state);

}  // namespace gaitsmith
