#include "widgets/inspect/robustness_view.h"

#include <QElapsedTimer>
#include <QThread>
#include <algorithm>
#include <map>

#include <oneapi/tbb/task_arena.h>

#include "core/simulation/run.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {
namespace {

constexpr RobustnessOptions first_look{.trials = 2, .levels = 4};
constexpr RobustnessOptions live_look{.trials = 5, .levels = 4};
constexpr int first_rest = 5000;    // ms; the first generations are not worth trying
constexpr int rest_per_sample = 8;  // times as long as the sample took

// The full results, for every view, for as long as their controllers exist.
auto& known_results() {
  static std::map<std::weak_ptr<const Controller>, Robustness, std::owner_less<>> results;
  std::erase_if(results, [](const auto& entry) { return entry.first.expired(); });
  return results;
}

Plot plot_of(const Table& table, const QString& level) {
  Plot plot{.x = {level, table.columns[0].unit},
            .y = {.label = QObject::tr("Trials"), .unit = Unit::share, .range = {{-0.04, 1.04}}}};
  const auto add = [&](const char* column, const QString& name, int colour,
                       PlotSeries::Style line) {
    for (const PlotSeries::Style style : {line, PlotSeries::Style::points}) {
      plot.series.push_back({.name = name,
                             .colour = leg_colour(colour),
                             .style = style,
                             .x = table.columns[0].values,
                             .y = table.find(column)->values,
                             .in_legend = style == line});
    }
  };
  add("upright", QObject::tr("Upright"), 1, PlotSeries::Style::dashed);
  add("passed", QObject::tr("Passed"), 0, PlotSeries::Style::solid);
  return plot;
}

}  // namespace

RobustnessView::RobustnessView(QWidget* parent) : PlotRow(false, parent) {
  rest_.setSingleShot(true);
  connect(&rest_, &QTimer::timeout, this, &RobustnessView::sample);
  connect(&job_, &Job::failed, this, &RobustnessView::clear);
}

void RobustnessView::set_subject(Subject subject) {
  if (subject == subject_) return;
  stale_ = stale_ || !subject.live || !subject_.live;
  subject_ = std::move(subject);
  catch_up();
}

void RobustnessView::showEvent(QShowEvent* /*event*/) { catch_up(); }

void RobustnessView::hideEvent(QHideEvent* /*event*/) {
  stale_ = stale_ || job_.running() || subject_.live;
  job_.cancel();
  rest_.stop();
}

void RobustnessView::catch_up() {
  if (!isVisible() || !std::exchange(stale_, false)) return;
  job_.cancel();
  rest_.stop();
  const auto& [robot, controller, live] = subject_;
  if (live || !controller) {
    if (live) rest_.start(first_rest);
    return clear(tr("The pass rate against bump height and push size appears here."));
  }
  if (!drives(*controller, *robot)) return clear(tr("This moves none of the robot's joints."));
  if (const auto known = known_results().find(controller); known != known_results().end()) {
    return draw(known->second, RobustnessOptions().trials);
  }
  clear(tr("Trying bumps and pushes…"));
  try_out(first_look, false);
}

void RobustnessView::sample() {
  if (subject_.controller) return try_out(live_look, false);
  rest_.start(first_rest);
}

void RobustnessView::try_out(const RobustnessOptions& options, bool last) {
  const int threads = subject_.live ? 1 : std::max(QThread::idealThreadCount() - 1, 1);
  const auto report = [this, last](double share) {
    if (!last) return;
    job_.post([this, share] {
      const QString done = tr("Trying more: %1%").arg(qRound(100 * share));
      Plot first = views().front()->plot();
      if (std::exchange(first.title, done) == done) return;
      views().front()->set_plot(std::move(first));
    });
  };
  QElapsedTimer clock;
  clock.start();
  job_.start(
      [subject = subject_, options, threads, report](const std::stop_token& stop) {
        return tbb::task_arena(threads).execute(
            [&] { return robustness(subject.robot, subject.controller, options, stop, report); });
      },
      [this, options, last, clock](const Robustness& result) {
        draw(result, options.trials);
        if (last) {
          known_results()[subject_.controller] = result;
        } else if (subject_.live) {
          rest_.start(std::max(first_rest, static_cast<int>(rest_per_sample * clock.elapsed())));
        } else {
          try_out({}, true);
        }
      });
}

void RobustnessView::draw(const Robustness& result, int trials) {
  std::vector<Plot> plots{plot_of(result.bumps, tr("Bump height")),
                          plot_of(result.pushes, tr("Push"))};
  for (Plot& plot : plots) plot.y.label = tr("Of %1 trials").arg(trials);
  set_plots(std::move(plots));
  QString summary = tr("Of %1 standard trials it passes %2, and stays upright in %3.")
                        .arg(trials)
                        .arg(qRound(result.passed * trials))
                        .arg(qRound(result.upright * trials));
  if (result.blow_ups > 0) summary += tr(" Simulations that blew up: %1.").arg(result.blow_ups);
  Q_EMIT summarised(summary);
}

void RobustnessView::clear(const QString& hint) {
  set_hint(hint);
  Q_EMIT summarised({});
}

}  // namespace gaitsmith
