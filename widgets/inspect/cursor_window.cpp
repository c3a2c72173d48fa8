#include "widgets/inspect/cursor_window.h"

#include <algorithm>
#include <utility>

#include "widgets/document/player.h"
#include "widgets/plots/plot_row.h"

namespace gaitsmith {

Interval CursorWindow::follow(const Player& player, PlotRow& plots, double length) {
  const std::optional<Interval> zoomed = plots.zoomed_x();
  Interval window = zoomed.value_or({start, start + length});
  const double cursor = player.cursor();
  if (std::exchange(followed, cursor) != cursor && !window.contains(cursor)) {
    const double from = std::max(cursor - window.length() * 2 / 3, player.earliest());
    window = {from, from + window.length()};
    if (zoomed) plots.set_zoomed_x(window);
  }
  start = window.from;
  return window;
}

}  // namespace gaitsmith
