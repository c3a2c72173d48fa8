#include "widgets/inspect/signal_plots.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using Source = NamedSignal::Source;
using Members = std::vector<NamedSignal>;

std::vector<double> evenly(Interval span, int count) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = std::lerp(span.from, span.to, i / (count - 1.0));
  return values;
}

// By joint, source and unit; if that gives too many, by source and unit; or else by unit.
std::vector<Members> shared_out(std::span<const NamedSignal> chosen, int most) {
  std::map<std::tuple<Source, int, Unit>, Members> sorted;
  for (int detail = 2; detail >= 0; --detail) {
    sorted.clear();
    for (const NamedSignal& one : chosen) {
      const int joint = one.leg < 0 ? -1 : one.joint;
      sorted[{detail > 0 ? one.source : Source(), detail > 1 ? joint : 0, one.unit}].push_back(one);
    }
    if (std::ssize(sorted) <= most) break;
  }
  std::vector<Members> result;
  result.reserve(sorted.size());
  for (auto& [key, members] : sorted) result.push_back(std::move(members));
  return result;
}

// The words that every label has: "coxa" of "LF coxa" and "RF coxa".
QStringList common_words(const Members& members) {
  QStringList words = members.front().label.split(' ');
  for (const NamedSignal& one : members) {
    const QStringList own = one.label.split(' ');
    words.removeIf([&](const QString& word) { return !own.contains(word); });
  }
  return words;
}

QString axis_label(const Members& members) {
  QString common = common_words(members).join(' ');
  if (members.size() == 1) return common;
  const bool angles = members.front().unit == Unit::radian;
  if (common.isEmpty()) return angles ? QObject::tr("Angle") : QObject::tr("Value");
  const QString subject = readable(common.toStdString());
  if (angles) return QObject::tr("%1 angle").arg(subject);
  return members.front().source == Source::state ? QObject::tr("%1 states").arg(subject) : subject;
}

QString own_words(const NamedSignal& signal, const QStringList& common) {
  QStringList words = signal.label.split(' ');
  words.removeIf([&](const QString& word) { return common.contains(word); });
  return words.isEmpty() ? signal.label : words.join(' ');
}

Plot plot_of(const Table& table, const Members& members, Interval span, const TargetCycle* target) {
  Plot plot{.x = {.label = QObject::tr("Time"), .unit = Unit::second, .range = span},
            .y = {.label = axis_label(members), .unit = members.front().unit}};
  std::set<int> legs;
  for (const NamedSignal& one : members) legs.insert(one.leg);
  const bool by_leg = legs.size() == members.size() && !legs.contains(-1);
  const QStringList common = members.size() > 1 ? common_words(members) : QStringList();

  for (int number = 0; const NamedSignal& one : members) {
    if (one.column >= std::ssize(table.columns)) continue;
    plot.series.push_back({.name = own_words(one, common),
                           .colour = leg_colour(by_leg ? one.leg : number++),
                           .x = table.columns.front().values,
                           .y = table.columns[one.column].values});
  }
  if (target == nullptr) return plot;

  const std::size_t untargeted = plot.series.size();
  const int count =
      static_cast<int>(std::clamp(span.length() / target->cycle.period, 2., 20.) * 80);
  for (const NamedSignal& one : members) {
    std::vector<double> values = target->samples(one, span, count);
    if (values.empty()) continue;
    plot.series.push_back({.name = QObject::tr("Target of %1").arg(one.label),
                           .style = PlotSeries::Style::dashed,
                           .x = evenly(span, count),
                           .y = std::move(values),
                           .in_legend = false});
  }
  if (plot.series.size() > untargeted) {
    plot.series.push_back({.name = QObject::tr("Target"), .style = PlotSeries::Style::dashed});
  }
  return plot;
}

}  // namespace

TargetCycle::TargetCycle(Cycle cycle, const std::vector<Output>& outputs)
    : cycle(std::move(cycle)) {
  for (const Output& output : outputs) tracks.push_back(index_of(this->cycle.tracks, output.name));
  // Binding a recording renames its tracks and keeps their order.
  if (std::ranges::contains(tracks, -1) && tracks.size() == this->cycle.tracks.size()) {
    for (int i = 0; int& track : tracks) track = i++;
  }
}

std::vector<double> TargetCycle::samples(const NamedSignal& signal, Interval span,
                                         int count) const {
  if (signal.source != Source::output || tracks[signal.index] < 0) return {};
  std::vector<double> values = evenly(span, count);
  for (double& value : values) {
    value = cycle.tracks[tracks[signal.index]].at((value - start) / cycle.period);
  }
  return values;
}

std::vector<Plot> signal_plots(const Table& table, std::span<const NamedSignal> chosen,
                               Interval span, const TargetCycle* target, int most_plots) {
  std::vector<Plot> plots;
  for (const Members& members : shared_out(chosen, most_plots)) {
    plots.push_back(plot_of(table, members, span, target));
  }
  return plots;
}

}  // namespace gaitsmith
