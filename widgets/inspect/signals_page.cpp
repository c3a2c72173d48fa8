#include "widgets/inspect/signals_page.h"

#include <QTreeWidget>
#include <algorithm>
#include <cmath>

#include "widgets/document/player.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int keys_role = Qt::UserRole;  // of the signals that a row stands for
constexpr double cycles_shown = 3;
constexpr double cycles_after_kick = 11;  // of a rhythm that is too fast to follow
// In seconds of the user's time.
constexpr double quickest_cycle = 0.4;  // that the eye can follow across the plot
constexpr double hold_time = 1;         // of each picture of a quicker one
constexpr std::size_t most_signals = 48;

template <class Parent>
QTreeWidgetItem* add_row(Parent* parent, const QString& label,
                         std::span<const NamedSignal> members) {
  QStringList keys;
  for (const NamedSignal& member : members) keys << member.key();
  auto* row = new QTreeWidgetItem(parent, {label});
  row->setToolTip(0, tip_text(label));
  row->setData(0, keys_role, keys);
  return row;
}

}  // namespace

SignalsPage::SignalsPage(Document& document, Player& player)
    : InspectPage(document, player, true), tree_(new QTreeWidget) {
  tree_->setObjectName("signal_tree");
  tree_->setAccessibleName(tr("Signals to plot"));
  tree_->setToolTip(tip_text(
      tr("Choose a group, or open it and choose single signals. Hold Ctrl to add to the choice.")));
  tree_->setHeaderHidden(true);
  tree_->setIndentation(14);
  tree_->setUniformRowHeights(true);
  tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  add_control({}, tree_);

  connect(tree_, &QTreeWidget::itemSelectionChanged, this, &SignalsPage::request_analysis);
  connect(&plots(), &PlotRow::clicked, &player, &Player::seek);
  connect(&plots(), &PlotRow::view_changed, this, &SignalsPage::request_redraw);
}

void SignalsPage::analyse() {
  all_ = signals_of(*controller(), *robot());
  list_signals();
  take_selection();
  reference_.reset();
  target_ = target();
  // A target whose joints have been changed since the training has nothing to be compared with.
  if (target_ && !std::ranges::contains(target_->tracks, -1) &&
      target_->tracks.size() == target_->cycle.tracks.size()) {
    reference_.emplace(target_->cycle, controller()->shape().outputs);
  }
}

void SignalsPage::list_signals() {
  QStringList keys;
  for (const NamedSignal& signal : all_) keys << signal.key() + QString::number(signal.leg);
  if (std::exchange(listed_, keys) == keys) return;

  const QSignalBlocker blocker(tree_);
  QStringList selected;
  for (const QTreeWidgetItem* row : tree_->selectedItems()) selected << row->text(0);
  tree_->clear();
  std::vector<NamedSignal> joints = all_;
  std::erase_if(joints, [](const NamedSignal& one) {
    return one.source != NamedSignal::Source::output || one.leg < 0;
  });
  if (!joints.empty()) add_row(tree_, tr("All joints"), joints);
  for (const SignalGroup& group : signal_groups(*controller(), *robot())) {
    QTreeWidgetItem* heading = add_row(tree_, group.label, group.members);
    for (const NamedSignal& member : group.members) add_row(heading, member.label, {&member, 1});
  }
  for (QTreeWidgetItemIterator row(tree_); *row != nullptr; ++row) {
    if (!selected.contains((*row)->text(0))) continue;
    (*row)->setSelected(true);
    if ((*row)->parent() != nullptr) (*row)->parent()->setExpanded(true);
  }
  if (tree_->selectedItems().isEmpty()) {
    tree_->setCurrentItem(tree_->topLevelItem(joints.empty() ? 0 : 1));
  }
}

void SignalsPage::take_selection() {
  QStringList keys;
  for (const QTreeWidgetItem* row : tree_->selectedItems()) {
    keys << row->data(0, keys_role).toStringList();
  }
  chosen_ = all_;
  std::erase_if(chosen_, [&](const NamedSignal& one) { return !keys.contains(one.key()); });
}

bool SignalsPage::too_fast() const {
  return player().playing() && cycle_time() < quickest_cycle * player().rate();
}

// Like an oscilloscope's trigger: finished cycles, renewed now and then by a whole number of
// periods, so that the curves stand still. A kick holds the picture on what followed it.
Interval SignalsPage::held_window() {
  const double period = cycle_time();
  if (const std::optional<double> kick = recent_kick()) {
    return {*kick - period, *kick + cycles_after_kick * period};
  }
  const double length = cycles_shown * period;
  const double latest_start = std::max(player().cursor() - length, player().earliest());
  if (window_.start > latest_start || window_.start < player().earliest()) {
    window_.start = latest_start;
  } else if (const double age = latest_start - window_.start; age > hold_time * player().rate()) {
    window_.start += std::floor(age / period) * period;
  }
  return {window_.start, window_.start + length};
}

Interval SignalsPage::follow_cursor() {
  if (plots().zoomed_x() || !too_fast()) {
    return window_.follow(player(), plots(), cycles_shown * cycle_time());
  }
  window_.followed = -1;
  return held_window();
}

void SignalsPage::redraw() {
  if (chosen_.empty()) return show_reason(tr("Choose signals in the list."));
  if (chosen_.size() > most_signals) {
    return show_reason(tr("%1 signals are too many to tell apart. Choose %2 or fewer.")
                           .arg(chosen_.size())
                           .arg(most_signals));
  }
  const Interval window = follow_cursor();
  const double step = controller()->shape().step;
  const Table table = table_of(player().frames(window.from - step, window.to + step), chosen_);
  const std::optional<double> start =
      reference_ ? cycle_start(*reference_, window.to) : std::nullopt;
  if (start) target_->start = *start;

  std::vector<Plot> list = signal_plots(table, chosen_, window, start ? &*target_ : nullptr);
  for (Plot& plot : list) {
    // Empty plots would not take the mouse, and the user could never pan back.
    if (plot.empty()) plot.series.push_back({.x = {window.from}, .y = {qQNaN()}});
    if (const auto kick = recent_kick()) plot.guides.push_back({tr("Kick"), Qt::Vertical, *kick});
  }
  plots().set_plots(std::move(list));
}

void SignalsPage::move_cursor() {
  const auto cursor = too_fast() ? std::nullopt : std::optional(player().cursor());
  for (PlotView* view : plots().views()) view->set_cursor(cursor);
}

}  // namespace gaitsmith
