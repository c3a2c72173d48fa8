#include "widgets/inspect/walk_picture.h"

#include <QObject>
#include <QStringList>
#include <cmath>

#include "core/analysis/footfalls.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

Plot foot_path_plot(const Table& paths, const Robot& robot) {
  Plot plot{.title = QObject::tr("Foot path"),
            .x = {QObject::tr("Forward of the hip"), Unit::metre},
            .y = {QObject::tr("Above the hip"), Unit::metre},
            .equal_scales = true};
  for (int number = 0; const Leg& leg : robot.legs) {
    PlotSeries path{.name = readable(leg.name),
                    .colour = leg_colour(number++),
                    .x = paths.find(leg.name + "_x")->values,
                    .y = paths.find(leg.name + "_z")->values};
    for (double& x : path.x) x -= leg.hip()[0];
    for (double& z : path.y) z -= leg.hip()[2];
    plot.series.push_back(std::move(path));
  }
  return plot;
}

QString measures_of(const auto& walk) {
  const auto line = [](const QString& label, double value, Unit unit, double resolution) {
    return label + " " +
           qt_text(shown_text(std::round(value / resolution) * resolution + 0.0, unit));
  };
  QStringList lines{
      line(QObject::tr("Period"), walk.period, Unit::second, 1e-4),
      line(QObject::tr("Forwards"), walk.speed, Unit::metre_per_second, 1e-3),
      line(QObject::tr("To the left"), walk.sideways_speed, Unit::metre_per_second, 1e-3),
      line(QObject::tr("Turning left"), walk.turn_rate, Unit::radian_per_second, 0.1 * degree)};
  if (walk.margin) lines << line(QObject::tr("Least margin"), *walk.margin, Unit::metre, 1e-4);
  if (walk.dynamic) lines << QObject::tr("At times, fewer than three feet are down.");
  return lines.join('\n');
}

}  // namespace

WalkPicture walk_picture(const SettledCycle& settled, const RobotPtr& robot) {
  const auto walk = footfall_diagram(settled, robot);
  WalkPicture picture{walk.period, {}, foot_path_plot(walk.paths, *robot), measures_of(walk)};
  for (const LegSteps& leg : walk.legs) {
    std::vector<Interval>& stances = picture.stances.emplace_back();
    for (const StanceSpan& stance : leg.stances) {
      const Interval down{stance.landing * walk.period,
                          (stance.landing + stance.length) * walk.period};
      stances.push_back(down);
      if (down.to > walk.period)
        stances.push_back({down.from - walk.period, down.to - walk.period});
    }
  }
  return picture;
}

}  // namespace gaitsmith
