#include "widgets/hysteresis/hysteresis_plots.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <functional>

#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using Style = PlotSeries::Style;

// In the order in which the sweep went. The two ways have their arrows at different places, since
// they mostly lie on top of each other.
PlotSeries way(const Hysteresis& result, bool rising, std::vector<double> levels) {
  PlotSeries series{.name = rising ? QObject::tr("Rising") : QObject::tr("Falling"),
                    .colour = direction_colour(rising),
                    .style = rising ? Style::solid : Style::dashed,
                    .x = result.values,
                    .y = std::move(levels)};
  if (!rising) {
    std::ranges::reverse(series.x);
    std::ranges::reverse(series.y);
  }
  const auto last = static_cast<double>(series.size() - 1);
  for (const double share : {0.06, 0.45, 0.86}) {
    series.arrows.push_back(static_cast<std::size_t>(share * last));
  }
  for (const double at : (rising ? result.rising : result.falling).places()) {
    const auto past = std::ranges::find_if(series.x, [&](double x) { return (x > at) == rising; });
    if (past != series.x.begin() && past != series.x.end()) {
      series.arrows.push_back(past - series.x.begin() - 1);
    }
  }
  return series;
}

// The cells that pass the test, as bands. Each band follows one stretch from column to column.
void add_region(Plot& plot, const HysteresisMap& map, const PlotSeries& look,
                const std::function<bool(const HysteresisMap::Cell&)>& inside) {
  const auto edge = [](const std::vector<double>& axis, std::size_t i) {
    return (axis[i == 0 ? 0 : i - 1] + axis[std::min(i, axis.size() - 1)]) / 2;
  };
  // A longer edge is drawn upright: slanted, it would leave a gap beside the band that ends there.
  const double longest_slant = (map.y.back() - map.y.front()) / 8;
  std::vector<PlotSeries> bands;
  for (std::size_t column = 0; column < map.x.size(); ++column) {
    const auto holds = [&](std::size_t row) {
      return row < map.y.size() && inside(map.cells[row * map.x.size() + column]);
    };
    for (std::size_t row = 0; row < map.y.size(); ++row) {
      if (!holds(row)) continue;
      const double low = edge(map.y, row);
      while (holds(row)) ++row;
      const double high = edge(map.y, row);
      auto band = std::ranges::find_if(bands, [&](const PlotSeries& open) {
        return column > 0 && open.x.back() == map.x[column - 1] && open.y.back() <= high &&
               open.upper.back() >= low && std::abs(open.y.back() - low) <= longest_slant &&
               std::abs(open.upper.back() - high) <= longest_slant;
      });
      if (band == bands.end()) band = bands.insert(band, look);
      band->x.push_back(map.x[column]);
      band->y.push_back(low);
      band->upper.push_back(high);
    }
  }
  const double half_cell = (map.x[1] - map.x[0]) / 2;
  for (PlotSeries& band : bands) {
    for (std::vector<double>* values : {&band.x, &band.y, &band.upper}) {
      values->insert(values->begin(), values->front());
      values->push_back(values->back());
    }
    band.x.front() -= half_cell;
    band.x.back() += half_cell;
  }
  plot.series.append_range(bands);
}

}  // namespace

QColor direction_colour(bool rising) { return leg_colour(rising ? 0 : 3); }

Plot hysteresis_plot(const HysteresisSweep& sweep, const Hysteresis& result) {
  const QString watch = qt_text(sweep.watch);
  Plot plot{.title = result.oscillates ? QObject::tr("Envelope of %1").arg(watch) : watch,
            .x = {qt_text(sweep.swept.name), result.swept_unit},
            .y = {watch, result.watched_unit}};
  for (const bool rising : {true, false}) {
    const Hysteresis::Branch& branch = rising ? result.rising : result.falling;
    const PlotSeries& upper = plot.series.emplace_back(way(result, rising, branch.high));
    PlotSeries marks{upper.name, upper.colour, Style::points};
    marks.in_legend = false;
    for (const Hysteresis::Switch& point : branch.switches) {
      marks.x.push_back(point.at);
      marks.y.push_back(point.before);
      if (result.oscillates) plot.guides.push_back({{}, Qt::Vertical, point.at});
    }
    if (result.oscillates) {
      plot.series.push_back(way(result, rising, branch.low));
    } else if (!marks.x.empty()) {
      plot.series.push_back(std::move(marks));
    }
  }
  return plot;
}

Plot map_plot(const HysteresisSweep& sweep, const SweptRange& across, const HysteresisMap& map) {
  using Cell = HysteresisMap::Cell;
  Plot plot{.x = {.label = qt_text(sweep.swept.name),
                  .unit = map.x_unit,
                  .range = Interval{map.x.front(), map.x.back()}},
            .y = {.label = qt_text(across.name),
                  .unit = map.y_unit,
                  .range = Interval{map.y.front(), map.y.back()}},
            .hint = qt_text(map_verdict(sweep, map))};
  if (map.coexisting() == 0) return plot;
  const double middle = (std::ranges::min(map.cells, {}, &Cell::low).low +
                         std::ranges::max(map.cells, {}, &Cell::high).high) /
                        2;
  add_region(plot, map, {QObject::tr("States coexist"), force_colour(), Style::band},
             [](const Cell& cell) { return cell.states > 1; });
  add_region(plot, map,
             {QObject::tr("%1 high").arg(qt_text(sweep.watch)), leg_colour(7), Style::band},
             [&](const Cell& cell) { return cell.states == 1 && cell.low > middle; });
  return plot;
}

}  // namespace gaitsmith
