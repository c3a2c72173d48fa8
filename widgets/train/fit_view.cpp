#include "widgets/train/fit_view.h"

#include <QHBoxLayout>
#include <algorithm>

#include "core/analysis/cycle_error.h"
#include "core/analysis/step_response.h"
#include "core/base/text.h"
#include "core/controllers/capabilities.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspect/walk_picture.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int live_cycles = 12;

// The rows from just before `span` to just after it, with times counted from its start.
Table cut_out(Table table, Interval span) {
  const std::vector<double>& times = table.columns.front().values;
  const auto first = std::max(std::ranges::upper_bound(times, span.from) - times.begin(), 1Z) - 1;
  const auto last = std::ranges::lower_bound(times, span.to) - times.begin();
  const auto end = std::min(last + 1, std::ssize(times));
  for (Column& column : table.columns) {
    column.values = {column.values.begin() + first, column.values.begin() + end};
  }
  for (double& time : table.columns.front().values) time -= span.from;
  return table;
}

}  // namespace

FitView::FitView(SignalGroupBox& joints, QWidget* parent)
    : QWidget(parent), joints_(joints), view_(new PlotView) {
  view_->setObjectName("fit_plot");
  (new QHBoxLayout(this))->setContentsMargins({});
  layout()->addWidget(view_);
  connect(&joints, &QComboBox::currentIndexChanged, this, &FitView::draw);
  connect(&job_, &Job::failed, this, [this](const QString& message) {
    joints_.hide();
    view_->set_plot({.hint = message});
  });
  // A run is never cut short, or a moving slider would see none to its end.
  connect(&job_, &Job::running_changed, this, &FitView::catch_up, Qt::QueuedConnection);
  draw();
}

void FitView::set_subject(Subject subject) {
  if (subject.target && subject.target->as<CycleSource>() == nullptr) subject.target = nullptr;
  wanted_ = std::move(subject);
  catch_up();
}

FitView::Fit FitView::run(const Subject& subject, const std::stop_token& stop) {
  Fit fit{subject};
  if (subject.target) {
    const Controller& shown = subject.controller ? *subject.controller : *subject.target;
    fit.target.emplace(subject.target->as<CycleSource>()->cycle(), shown.shape().outputs);
  }
  if (!subject.controller) return fit;
  const SettledCycle settled =
      settle(subject.controller, subject.live ? live_cycles : free_cycles, stop);
  if (stop.stop_requested()) return fit;
  if (!fit.target) {
    fit.foot_paths = walk_picture(settled, subject.robot).foot_paths;
    return fit;
  }
  // The output is shifted onto the target, which so stands still from one picture to the next.
  const auto [error, shift] = cycle_error(settled, fit.target->cycle);
  const double period = fit.target->cycle.period;
  const Interval span{(1 - shift) * period, (2 - shift) * period};
  const double seconds = span.to + subject.controller->shape().step;
  fit.table = step_response(settled, {}, seconds).table;
  fit.table = cut_out(std::move(fit.table), span);
  fit.error = error;
  return fit;
}

void FitView::catch_up() {
  if (job_.running() || wanted_ == started_) return;
  started_ = wanted_;
  job_.start([subject = started_](const std::stop_token& stop) { return run(subject, stop); },
             [this](Fit fit) {
               fit_ = std::move(fit);
               draw();
             });
}

void FitView::draw() {
  const auto& [robot, controller, target, live] = fit_.subject;
  joints_.setVisible(target != nullptr);
  if (!target) {
    view_->set_plot(fit_.foot_paths.value_or(
        Plot{.title = tr("Foot path"), .hint = tr("The best foot path so far appears here.")}));
    return;
  }
  std::vector<SignalGroup> groups = signal_groups(controller ? *controller : *target, *robot);
  std::erase_if(groups, [](const SignalGroup& group) {
    return group.members.front().source != NamedSignal::Source::output;
  });
  joints_.list_groups(std::move(groups));
  const Interval span{0, fit_.target->cycle.period};
  Plot plot = signal_plots(fit_.table, joints_.chosen(), span, &*fit_.target, 1).front();
  if (fit_.error) plot.title = tr("Error %1").arg(qt_text(number_text(*fit_.error, 2)));
  view_->set_plot(std::move(plot));
}

}  // namespace gaitsmith
