#include "widgets/plots/readout.h"

#include <QObject>
#include <QStringList>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

QString value_line(const QString& label, const PlotAxis& axis, double value) {
  const UnitNames unit = names_of(axis.unit);
  const double shown = value * unit.scale;
  const QString symbol = QString::fromUtf8(unit.shown);
  const bool joined = symbol.isEmpty() || symbol == "%" || symbol.startsWith(u'°');
  return label + ": " +
         QString::fromStdString(number_text(axis.whole ? std::round(shown) : shown, 5)) +
         (joined ? "" : " ") + symbol;
}

QStringList point_lines(const Plot& plot, const PlotPoint& point) {
  QStringList lines{value_line(plot.x.label, plot.x, point.x),
                    value_line(plot.y.label, plot.y, point.y)};
  if (plot.z) lines << value_line(plot.z->label, *plot.z, point.z);
  return lines;
}

QString box_text(const Plot& plot, const PlotBox& box) {
  return QStringList{box.name,
                     value_line(QObject::tr("Upper whisker"), plot.y, box.most),
                     value_line(QObject::tr("Upper quartile"), plot.y, box.upper_quartile),
                     value_line(QObject::tr("Median"), plot.y, box.median),
                     value_line(QObject::tr("Lower quartile"), plot.y, box.lower_quartile),
                     value_line(QObject::tr("Lower whisker"), plot.y, box.least)}
      .join('\n');
}

}  // namespace

std::optional<PlotReadout> readout_at(const Plot& plot, const PlotFrame& frame, QPointF pixel) {
  if (plot.empty() || !frame.area.contains(pixel)) return {};
  const PlotPoint under{frame.x.value(pixel.x()), frame.y.value(pixel.y())};
  if (!plot.boxes.empty()) {
    const double place = std::round(under.x);
    if (place < 0 || place >= static_cast<double>(plot.boxes.size())) return {};
    return PlotReadout{pixel, box_text(plot, plot.boxes[static_cast<std::size_t>(place)])};
  }

  double least = 20 * 20;  // squared pixels
  const PlotSeries* nearest = nullptr;
  PlotPoint found;
  for (const PlotSeries& series : plot.series) {
    const auto consider = [&](const PlotPoint& point) {
      const QPointF apart = frame.pixel(point) - pixel;
      const double distance = QPointF::dotProduct(apart, apart);
      if (!(distance <= least)) return;
      least = distance;
      nearest = &series;
      found = point;
    };
    for (std::size_t i = 0; i < series.size(); ++i) {
      consider(series.at(i));
      if (i < series.upper.size()) consider({series.x[i], series.upper[i]});
    }
  }
  if (nearest == nullptr) {
    if (frame.projected) return {};
    return PlotReadout{pixel, point_lines(plot, under).join('\n')};
  }
  QStringList lines = point_lines(plot, found);
  if (!nearest->name.isEmpty()) lines.prepend(nearest->name);
  return PlotReadout{frame.pixel(found), lines.join('\n')};
}

}  // namespace gaitsmith
