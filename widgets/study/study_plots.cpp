#include "widgets/study/study_plots.h"

#include <QObject>
#include <algorithm>

#include "core/base/text.h"
#include "widgets/plots/path_plots.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

QString median_text(const Spread& spread, double scale = 1) {
  const auto text = [&](double value) { return qt_text(number_text(value * scale, 3)); };
  if (!spread.sure_of_median()) return QObject::tr("%1 (too few runs)").arg(text(spread.median));
  return QObject::tr("%1 (%2 to %3)")
      .arg(text(spread.median), text(spread.median_low), text(spread.median_high));
}

QString iterations_label(const EntrantResult& entrant) { return qt_text(entrant.iteration) + 's'; }

PlotBox box_of(const QString& name, int entrant, const Spread& spread) {
  return {name,          leg_colour(entrant),   spread.lower_whisker, spread.lower_quartile,
          spread.median, spread.upper_quartile, spread.upper_whisker, spread.outliers};
}

// One plot for each name of a stage, to which `add` adds each entrant that has such a stage.
template <class Add>
std::vector<Plot> stage_plots(const Study& study, Add add) {
  std::vector<Plot> plots;
  for (int index = 0; index < std::ssize(study.entrants); ++index) {
    const EntrantResult& entrant = study.entrants[index];
    for (const StageSummary& stage : entrant.stages) {
      const auto found = std::ranges::find(plots, qt_text(stage.name), &Plot::title);
      add(found != plots.end() ? *found : plots.emplace_back(qt_text(stage.name)), index, entrant,
          stage);
    }
  }
  return plots;
}

}  // namespace

std::vector<QStringList> summary_rows(const Study& study) {
  QStringList stages;
  for (const EntrantResult& entrant : study.entrants) {
    for (const StageSummary& stage : entrant.stages) stages << qt_text(stage.name);
  }
  stages.removeDuplicates();
  std::vector<QStringList> rows{
      QStringList{QObject::tr("Method"), QObject::tr("Failed")} + stages +
      QStringList{QObject::tr("All iterations"), QObject::tr("CPU time (ms)")}};
  for (const EntrantResult& entrant : study.entrants) {
    QStringList& row = rows.emplace_back();
    row << qt_text(entrant.label)
        << QObject::tr("%1 of %2").arg(entrant.failures).arg(entrant.runs.size());
    for (const QString& name : stages) {
      const auto stage = std::ranges::find(entrant.stages, name.toStdString(), &StageSummary::name);
      row << (stage == entrant.stages.end() ? QString() : median_text(stage->iterations));
    }
    row << median_text(entrant.iterations) << median_text(entrant.cpu_time, 1000);
  }
  return rows;
}

std::vector<Plot> convergence_plots(const Study& study) {
  return stage_plots(
      study, [](Plot& plot, int index, const EntrantResult& entrant, const StageSummary& stage) {
        plot.x = {.label = qt_text(entrant.iteration), .whole = true};
        plot.y = {.label = qt_text(entrant.series), .logarithmic = entrant.logarithmic};
        const auto values = [&](const char* name) { return stage.band.find(name)->values; };
        const QString name = qt_text(entrant.label);
        plot.series.insert(plot.series.begin(), {.name = name,
                                                 .colour = leg_colour(index),
                                                 .style = PlotSeries::Style::band,
                                                 .x = values("iteration"),
                                                 .y = values("lower_quartile"),
                                                 .upper = values("upper_quartile"),
                                                 .in_legend = false});
        plot.series.push_back({.name = name,
                               .colour = leg_colour(index),
                               .x = values("iteration"),
                               .y = values("median")});
      });
}

std::vector<Plot> box_plots(const Study& study) {
  std::vector<Plot> plots = stage_plots(
      study, [](Plot& plot, int index, const EntrantResult& entrant, const StageSummary& stage) {
        plot.y.label = iterations_label(entrant);
        plot.boxes.push_back(box_of(qt_text(entrant.label), index, stage.iterations));
      });
  Plot whole{.title = QObject::tr("Whole run")};
  Plot time{.title = whole.title, .y = {QObject::tr("CPU time"), Unit::second}};
  for (int index = 0; const EntrantResult& entrant : study.entrants) {
    const bool same = index == 0 || whole.y.label == iterations_label(entrant);
    whole.y.label = same ? iterations_label(entrant) : QObject::tr("Iterations");
    whole.boxes.push_back(box_of(qt_text(entrant.label), index, entrant.iterations));
    time.boxes.push_back(box_of(qt_text(entrant.label), index++, entrant.cpu_time));
  }
  plots.push_back(std::move(whole));
  plots.push_back(std::move(time));
  return plots;
}

std::vector<Plot> walk_plots(const Study& study) {
  std::vector<NamedPath> paths;
  for (int index = 0; index < std::ssize(study.entrants); ++index) {
    const EntrantResult& entrant = study.entrants[index];
    if (entrant.walk)
      paths.push_back({qt_text(entrant.label), leg_colour(index), entrant.walk->log});
  }
  return path_plots(paths);
}

}  // namespace gaitsmith
