#include "widgets/plots/path_plots.h"

#include <QObject>

namespace gaitsmith {

std::vector<Plot> path_plots(const std::vector<NamedPath>& paths) {
  const auto plot_of = [&](const char* x, PlotAxis x_axis, const char* y, PlotAxis y_axis) {
    Plot plot{.x = std::move(x_axis),
              .y = std::move(y_axis),
              .hint = QObject::tr("No controller drives the robot.")};
    for (const NamedPath& path : paths) {
      plot.series.push_back({.name = path.name,
                             .colour = path.colour,
                             .x = path.table.find(x)->values,
                             .y = path.table.find(y)->values});
    }
    return plot;
  };
  const PlotAxis time{QObject::tr("Time"), Unit::second};
  return {plot_of("x", {QObject::tr("Forward"), Unit::metre}, "y",
                  {QObject::tr("Sideways"), Unit::metre}),
          plot_of("time", time, "z", {QObject::tr("Body height"), Unit::metre}),
          plot_of("time", time, "roll", {QObject::tr("Roll"), Unit::radian}),
          plot_of("time", time, "pitch", {QObject::tr("Pitch"), Unit::radian})};
}

}  // namespace gaitsmith
