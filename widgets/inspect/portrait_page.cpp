#include "widgets/inspect/portrait_page.h"

#include <QLabel>
#include <algorithm>

#include "core/analysis/step_response.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double trail_cycles = 0.08;

PlotAxis axis_of(const NamedSignal& signal) { return {signal.label, signal.unit}; }

}  // namespace

PortraitPage::PortraitPage(Document& document, Player& player)
    : InspectPage(document, player, false) {
  boxes_ = {new ChoiceBox("portrait_x", tr("The signal along the horizontal axis")),
            new ChoiceBox("portrait_y", tr("The signal along the vertical axis")),
            new ChoiceBox("portrait_z", tr("A third signal, for a view that a drag turns"))};
  const std::array labels{tr("First"), tr("Second"), tr("Third")};
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    add_control(labels[i], boxes_[i]);
    connect(boxes_[i], &QComboBox::currentIndexChanged, this, [this] {
      user_chose_ = true;
      request_analysis();
    });
  }
  remark_ = add_remark();
}

void PortraitPage::prefer_leg(int leg) {
  if (std::exchange(preferred_leg_, leg) != leg && !user_chose_) request_analysis();
}

void PortraitPage::list_signals() {
  std::vector<NamedSignal> all = signals_of(*controller(), *robot());
  std::vector<ChoiceBox::Entry> entries;
  entries.reserve(all.size() + 1);
  for (const NamedSignal& signal : all) entries.push_back({signal.label, signal.key()});
  for (ChoiceBox* box : boxes_) {
    if (box == boxes_.back()) entries.insert(entries.begin(), {tr("None"), QString("none")});
    if (!box->list(entries)) user_chose_ = false;
  }

  if (!user_chose_) {
    std::vector<NamedSignal> usual = all;
    std::erase_if(usual, [this](const NamedSignal& one) {
      return one.leg != preferred_leg_ || one.source != NamedSignal::Source::output;
    });
    if (usual.size() < 2) usual = all;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      boxes_[i]->choose(i < usual.size() ? usual[i].key() : "none");
    }
  }
  axes_.clear();
  for (const ChoiceBox* box : boxes_) {
    const int index = box->currentIndex() - (box == boxes_.back() ? 1 : 0);
    if (index >= 0) axes_.push_back(all[index]);
  }
}

void PortraitPage::analyse() {
  const std::vector<NamedSignal> before = axes_;
  list_signals();
  // While a slider moves, the last cycle stays until the next is known.
  if (!std::ranges::equal(before, axes_, {}, &NamedSignal::key, &NamedSignal::key)) cycle_.reset();
  target_ = target_series();
  job().start(
      [stepper = held_stepper()](const std::stop_token& stop) {
        const SettledCycle settled = settle(stepper, free_cycles, stop);
        const double seconds = settled.table.columns.front().values.back();
        return std::pair(settled.period, step_response(settled, {}, seconds, stop).table);
      },
      [this](const std::pair<double, Table>& result) {
        const auto& [period, table] = result;
        cycle_ = series_of(table);
        cycle_->name = period > 0 ? tr("Settled cycle") : tr("Settled motion");
        cycle_->colour = leg_colour(std::max(axes_.front().leg, 0));
        remark_->setText(period > 0 ? tr("Period %1.\nPress Kick to see the way back to the cycle.")
                                          .arg(qt_text(shown_text(period, Unit::second)))
                                    : tr("With these inputs, the motion stops or never repeats."));
        request_redraw();
      });
}

PlotSeries PortraitPage::series_of(const Table& table) const {
  PlotSeries series{.x = table.columns[axes_[0].column].values,
                    .y = table.columns[axes_[1].column].values};
  if (axes_.size() > 2) series.z = table.columns[axes_[2].column].values;
  return series;
}

std::optional<PlotSeries> PortraitPage::target_series() const {
  const std::optional<TargetCycle> cycle = target();
  if (!cycle) return {};
  PlotSeries series{.name = tr("Target"), .style = PlotSeries::Style::dashed};
  const std::array coordinates{&series.x, &series.y, &series.z};
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    *coordinates[i] = cycle->samples(axes_[i], {0, cycle->cycle.period}, 160);
    if (coordinates[i]->empty()) return {};
  }
  return series;
}

void PortraitPage::redraw() {
  const double now = player().cursor();
  const std::optional<double> kicked = recent_kick();
  const double from = kicked ? *kicked - controller()->shape().step : now - 2 * cycle_time();
  PlotSeries run = series_of(table_of(player().frames(from, now), axes_));
  run.name = kicked ? tr("Since the kick") : tr("Running");
  run.style = PlotSeries::Style::thin;
  run.colour = leg_colour(7);

  Plot flat{.x = axis_of(axes_[0]), .y = axis_of(axes_[1]), .series = {std::move(run)}};
  if (cycle_) flat.series.push_back(*cycle_);
  if (target_) flat.series.push_back(*target_);
  std::vector list{flat};
  if (axes_.size() > 2) {
    flat.z = axis_of(axes_[2]);
    flat.title = tr("Drag to turn");
    for (PlotSeries& series : flat.series) series.in_legend = false;
    list.push_back(std::move(flat));
  }
  plots().set_plots(std::move(list));
}

void PortraitPage::move_cursor() {
  const double now = player().cursor();
  std::vector<FramePtr> frames = player().frames(now - trail_cycles * cycle_time(), now);
  frames.push_back(player().frame());
  const PlotSeries recent = series_of(table_of(frames, axes_));
  std::vector<PlotPoint> trail(recent.size());
  for (std::size_t i = 0; i < trail.size(); ++i) trail[i] = recent.at(i);
  for (PlotView* view : plots().views()) view->set_trail(trail);
}

}  // namespace gaitsmith
