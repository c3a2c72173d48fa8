#include "widgets/inspect/recovery_page.h"

#include <QLabel>
#include <algorithm>

#include "core/analysis/recovery.h"
#include "core/base/error.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspect/kick_bar.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

struct Trial {
  double size = 0;
  KickResponse response;
  Table curve;  // after a kick at the worst phase
};

std::vector<Trial> try_kicks(const Stepper& stepper, const Robot& robot,
                             const std::vector<double>& sizes, int leg,
                             const std::stop_token& stop) {
  const SettledCycle settled = settle(stepper, free_cycles, stop);
  if (settled.period == 0) {
    throw Error("", "With these inputs the controller has no cycle to come back to.",
                "Let it walk, or choose another.");
  }
  std::vector<Trial> trials;
  for (const double size : sizes) {
    const Kick kick{size, leg};
    const KickResponse response = kick_response(settled, robot, kick, kick_phases, stop);
    const double phase = static_cast<double>(response.worst) / kick_phases;
    trials.push_back({size, response, kick_curve(settled, robot, kick, phase, stop)});
  }
  return trials;
}

std::vector<Plot> plots_of(const std::vector<Trial>& trials, Unit unit) {
  Plot distance{.title = QObject::tr("Worst phase"),
                .x = {QObject::tr("Time since the kick"), Unit::second},
                .y = {.label = QObject::tr("Distance from the cycle"), .logarithmic = true},
                .guides = {{QObject::tr("Recovered"), Qt::Horizontal, recovery_distance}}};
  Plot times{.title = QObject::tr("Each of %1 phases").arg(kick_phases),
             .x = {QObject::tr("Size of the kick"), unit},
             .y = {QObject::tr("Time to recover"), Unit::second},
             .hint = QObject::tr("The controller recovers from none of these kicks.")};
  double longest = 0;
  for (int number = 0; const Trial& trial : trials) {
    PlotSeries series{.name = qt_text(shown_text(trial.size, unit)),
                      .colour = leg_colour(number++),
                      .x = trial.curve.columns[0].values,
                      .y = trial.curve.columns[1].values};
    distance.series.push_back(series);
    series = {.name = series.name,
              .colour = series.colour,
              .style = PlotSeries::Style::points,
              .in_legend = false};
    for (const Recovery& recovery : trial.response.phases) {
      if (!recovery.recovered) continue;
      series.x.push_back(trial.size);
      series.y.push_back(recovery.seconds);
      longest = std::max(longest, recovery.seconds);
    }
    times.series.push_back(std::move(series));
  }
  times.y.range = {-0.03 * longest, 1.08 * longest};
  return {distance, times};
}

QString verdict_of(const std::vector<Trial>& trials, Unit unit) {
  QStringList misses;
  double longest = 0;
  for (const Trial& trial : trials) {
    longest = std::max(longest, trial.response.seconds);
    const auto missed = std::ranges::count(trial.response.phases, false, &Recovery::recovered);
    if (missed == 0) continue;
    misses << QObject::tr("%1 at %2 of %3 phases")
                  .arg(qt_text(shown_text(trial.size, unit)))
                  .arg(missed)
                  .arg(kick_phases);
  }
  if (!misses.isEmpty()) {
    return QObject::tr("It does not recover within %1 cycles from a kick of %2.")
        .arg(recovery_cycles)
        .arg(misses.join(", "));
  }
  if (longest == 0) return QObject::tr("None of these kicks takes it off its cycle.");
  return QObject::tr("It recovers from every kick within %1.")
      .arg(qt_text(shown_text(longest, Unit::second)));
}

}  // namespace

RecoveryPage::RecoveryPage(Document& document, Player& player)
    : InspectPage(document, player, false),
      part_(new KickPartBox("recovery_part")),
      sizes_(new NumberList("recovery_sizes",
                            tr("The sizes of the kicks: what is added to each dynamic state, or "
                               "to each joint in degrees if the controller has no such states"))) {
  add_control(tr("Kick"), part_);
  add_control(tr("Sizes"), sizes_);
  remark_ = add_remark();
  plots().set_hint(tr("Trying the kicks…"));
  connect(part_, &QComboBox::currentIndexChanged, this, &RecoveryPage::request_analysis);
  connect(sizes_, &QLineEdit::editingFinished, this, &RecoveryPage::request_analysis);
}

void RecoveryPage::analyse() {
  part_->list_parts(*controller(), *robot());
  const auto [unit, limit] = kick_scale(*controller());
  if (unit != sizes_->unit() || sizes_->text().isEmpty()) {
    sizes_->set_numbers(unit == Unit::radian ? std::vector{10 * degree, 20 * degree, 40 * degree}
                                             : std::vector{0.1, 0.3, 0.5, 0.9},
                        unit);
  }
  const std::vector<double> sizes = sizes_->numbers("Sizes", -limit, limit);
  remark_->setText(tr("Trying the kicks…"));
  job().start(
      [stepper = held_stepper(), robot = robot(), sizes, leg = part_->leg()](
          const std::stop_token& stop) { return try_kicks(stepper, *robot, sizes, leg, stop); },
      [this, unit](const std::vector<Trial>& trials) {
        plots().set_plots(plots_of(trials, unit));
        remark_->setText(verdict_of(trials, unit));
        remark_->setToolTip(tip_text(remark_->text()));
      });
}

void RecoveryPage::show_reason(const QString& reason) {
  InspectPage::show_reason(reason);
  remark_->clear();
}

}  // namespace gaitsmith
