#include "widgets/plots/plot.h"

#include <algorithm>

namespace gaitsmith {
namespace {

Column shown_column(const QString& name, PlotAxis axis, std::vector<double> values) {
  const double scale = names_of(axis.unit).scale;
  for (double& value : values) value *= scale;
  if (!name.isEmpty() && name != axis.label) axis.label = name + ": " + axis.label;
  return {.name = axis.caption().toStdString(), .values = std::move(values)};
}

}  // namespace

QString PlotAxis::caption() const {
  const std::string_view symbol = names_of(unit).shown;
  return symbol.empty() ? label : label + " (" + QString::fromUtf8(symbol) + ")";
}

bool Plot::empty() const {
  return boxes.empty() &&
         std::ranges::all_of(series, [](const PlotSeries& one) { return one.size() == 0; });
}

Table plot_table(const Plot& plot) {
  Table table;
  const auto add = [&](const QString& name, const PlotAxis& axis, std::vector<double> values) {
    table.columns.push_back(shown_column(name, axis, std::move(values)));
  };
  const std::vector<double>* shared_x = nullptr;
  for (const PlotSeries& series : plot.series) {
    if (series.size() == 0) continue;
    if (shared_x == nullptr || *shared_x != series.x) {
      add(shared_x == nullptr ? QString() : series.name, plot.x, series.x);
    }
    shared_x = &series.x;
    if (series.style == PlotSeries::Style::band) {
      add(series.name + ", lower", plot.y, series.y);
      add(series.name + ", upper", plot.y, series.upper);
    } else {
      add(series.name, plot.y, series.y);
    }
    if (plot.z) add(series.name, *plot.z, series.z);
  }
  for (const PlotBox& box : plot.boxes) {
    std::vector values = box.outliers;
    values.insert(values.begin(),
                  {box.least, box.lower_quartile, box.median, box.upper_quartile, box.most});
    add(box.name, plot.y, std::move(values));
  }
  return table;
}

}  // namespace gaitsmith
