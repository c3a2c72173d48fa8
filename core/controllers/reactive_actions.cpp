#include "core/controllers/reactive_actions.h"

#include <algorithm>

#include "core/runtime/reactive.h"

namespace gaitsmith {

int present_action(std::span<const float> state) {
  using At = runtime::Reactive::At;
  // A stride is at its full length from here on.
  constexpr float full_stride = 0.2F;
  const auto stride = [&](int at) { return std::clamp(state[at] / full_stride, -1.F, 1.F); };
  const bool sidesteps = state[At::I2] < 0.5F;
  const std::array<float, 5> now{0, state[At::I2], sidesteps ? state[At::I3] : 0, stride(At::I4),
                                 stride(At::I5)};
  const auto distance = [&](const ReactiveAction& action) {
    float sum = (action.commands[0] > 0) == (state[At::I1] > 0.5F) ? 0 : 100;
    for (std::size_t i = 1; i < now.size(); ++i) {
      sum += (action.commands[i] - now[i]) * (action.commands[i] - now[i]);
    }
    return sum;
  };
  return static_cast<int>(std::ranges::min_element(reactive_actions, {}, distance) -
                          reactive_actions.begin());
}

}  // namespace gaitsmith
