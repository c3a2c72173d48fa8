#include "widgets/inspect/portrait_page.h"

#include <QLabel>
#include <algorithm>
#include <map>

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

QStringList keys_of(std::span<const NamedSignal> members) {
  QStringList keys;
  for (const NamedSignal& one : members.first(std::min(members.size(), 3UZ))) keys << one.key();
  return keys;
}

// One joint of three legs, which shows how they keep in step (Fig. 6).
std::vector<ChoiceBox::Entry> figures_across_legs(const std::vector<NamedSignal>& all) {
  std::map<int, std::vector<NamedSignal>> by_joint;
  for (const NamedSignal& one : all) {
    if (one.source == NamedSignal::Source::output && one.leg >= 0)
      by_joint[one.joint].push_back(one);
  }
  std::vector<ChoiceBox::Entry> figures;
  for (const auto& [joint, members] : by_joint) {
    for (std::size_t first = 0; members.size() >= 3 && first < members.size(); first += 3) {
      const auto three = std::span(members).subspan(std::min(first, members.size() - 3), 3);
      figures.push_back(
          {three[0].label + ", " + three[1].label + ", " + three[2].label, keys_of(three)});
    }
  }
  return figures;
}

// Each axis takes the next one's values, so the pairs are first-second, second-third, third-first.
void rotate_axes(Plot& plot) {
  std::swap(plot.x, plot.y);
  std::swap(plot.y, *plot.z);
  for (PlotSeries& series : plot.series) {
    std::swap(series.x, series.y);
    std::swap(series.y, series.z);
  }
}

// As in Fig. 5. They share one legend, an entry each, since they are narrow.
std::vector<Plot> pairs_of(Plot cube) {
  std::vector<Plot> pairs;
  for (std::size_t pair = 0; pair < 3; ++pair, rotate_axes(cube)) {
    Plot& flat = pairs.emplace_back(cube);
    flat.z.reset();
    for (std::size_t i = 0; i < flat.series.size(); ++i) flat.series[i].in_legend = i == pair;
  }
  return pairs;
}

}  // namespace

PortraitPage::PortraitPage(Document& document, Player& player)
    : InspectPage(document, player, false),
      figure_(new ChoiceBox("portrait_figure",
                            tr("The joints of one leg, or one joint of three legs"))),
      view_(new ChoiceBox("portrait_view",
                          tr("Three signals pair by pair, or in a cube that a drag turns"))) {
  boxes_ = {new ChoiceBox("portrait_x", tr("The first signal")),
            new ChoiceBox("portrait_y", tr("The second signal")),
            new ChoiceBox("portrait_z", tr("A third signal, or none"))};
  add_control(tr("Show"), figure_);
  const std::array labels{tr("First"), tr("Second"), tr("Third")};
  for (std::size_t i = 0; i < boxes_.size(); ++i) {
    add_control(labels[i], boxes_[i]);
    connect(boxes_[i], &QComboBox::currentIndexChanged, this, [this] {
      user_chose_ = true;
      figure_->choose(QStringList());
      request_analysis();
    });
  }
  view_->list({{tr("Pairs"), false}, {tr("Cube"), true}});
  add_control(tr("View"), view_);
  remark_ = add_remark();
  connect(view_, &QComboBox::currentIndexChanged, this, &PortraitPage::request_redraw);
  connect(figure_, &QComboBox::currentIndexChanged, this, [this] {
    user_chose_ = true;
    take_figure();
    request_analysis();
  });
}

void PortraitPage::prefer_leg(int leg) {
  if (user_chose_) return;
  preferred_leg_ = leg;
  request_analysis();
}

void PortraitPage::list_figures(const std::vector<NamedSignal>& all) {
  std::vector<ChoiceBox::Entry> figures;
  QStringList preferred;
  for (const auto& [label, members] : signal_groups(*controller(), *robot())) {
    if (members.size() < 2 || members[0].source != NamedSignal::Source::output) continue;
    figures.push_back({label, keys_of(members)});
    if (members[0].leg == preferred_leg_) preferred = keys_of(members);
  }
  if (figures.empty()) figures.push_back({tr("First signals"), keys_of(all)});
  figures.append_range(figures_across_legs(all));
  figures.push_back({tr("Your choice"), QStringList()});
  figure_->list(std::move(figures));
  if (!user_chose_ && figure_->currentData().toStringList().isEmpty()) {
    figure_->choose(figure_->itemData(0));
  }
  if (!preferred.isEmpty()) figure_->choose(preferred);
  preferred_leg_.reset();
}

void PortraitPage::take_figure() {
  const QStringList keys = figure_->currentData().toStringList();
  if (keys.isEmpty()) return;
  for (int i = 0; ChoiceBox* box : boxes_) box->choose(keys.value(i++, "none"));
}

void PortraitPage::list_signals() {
  const std::vector<NamedSignal> all = signals_of(*controller(), *robot());
  std::vector<ChoiceBox::Entry> entries;
  entries.reserve(all.size() + 1);
  for (const NamedSignal& signal : all) entries.push_back({signal.label, signal.key()});
  for (ChoiceBox* box : boxes_) {
    if (box == boxes_.back()) entries.insert(entries.begin(), {tr("None"), QString("none")});
    if (!box->list(entries)) user_chose_ = false;
  }
  list_figures(all);
  take_figure();
  axes_.clear();
  for (const ChoiceBox* box : boxes_) {
    const int index = box->currentIndex() - (box == boxes_.back() ? 1 : 0);
    if (index >= 0) axes_.push_back(all[index]);
  }
  view_->setEnabled(axes_.size() > 2);
}

void PortraitPage::analyse() {
  const std::vector<NamedSignal> before = axes_;
  list_signals();
  // While a slider moves, the last cycle stays until the next is known.
  if (!std::ranges::equal(before, axes_, {}, &NamedSignal::key, &NamedSignal::key)) {
    cycle_.reset();
    const bool ready_made = !figure_->currentData().toStringList().isEmpty();
    if (ready_made) view_->choose(axes_[0].leg != axes_[1].leg);
  }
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

  Plot plot{.x = axis_of(axes_[0]), .y = axis_of(axes_[1]), .series = {std::move(run)}};
  if (cycle_) plot.series.push_back(*cycle_);
  if (target_) plot.series.push_back(*target_);
  if (axes_.size() > 2) plot.z = axis_of(axes_[2]);
  if (plot.z && !view_->currentData().toBool()) return plots().set_plots(pairs_of(std::move(plot)));
  if (plot.z) plot.title = tr("Drag to turn");
  plots().set_plots({std::move(plot)});
}

void PortraitPage::move_cursor() {
  const double now = player().cursor();
  std::vector<FramePtr> frames = player().frames(now - trail_cycles * cycle_time(), now);
  frames.push_back(player().frame());
  const PlotSeries recent = series_of(table_of(frames, axes_));
  std::vector<PlotPoint> trail(recent.size());
  for (std::size_t i = 0; i < trail.size(); ++i) trail[i] = recent.at(i);
  for (PlotView* view : plots().views()) {
    view->set_trail(trail);
    for (PlotPoint& point : trail) point = {point.y, point.z, point.x};  // for the next pair
  }
}

}  // namespace gaitsmith
