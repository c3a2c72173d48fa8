#include "widgets/plots/heading.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr double margin = 6;
constexpr double gap = 9;
constexpr double menu_room = 26;  // for the view's button

// One series of each name; a line stands for the band around it.
std::vector<Heading::Entry> entries_of(const Plot& plot) {
  std::vector<Heading::Entry> entries;
  if (plot.empty()) return entries;
  for (int i = 0; i < std::ssize(plot.series); ++i) {
    const PlotSeries& series = plot.series[i];
    if (!series.in_legend || series.name.isEmpty()) continue;
    const auto same = std::ranges::find(entries, series.name, &Heading::Entry::text);
    if (same == entries.end()) {
      entries.push_back({i, series.name});
    } else if (plot.series[same->series].style == PlotSeries::Style::band) {
      same->series = i;
    }
  }
  return entries;
}

}  // namespace

QFont title_font(QFont font) {
  font.setBold(true);
  return font;
}

Heading::Heading(const Plot& plot, QSizeF size, const QFont& font) {
  const QFontMetricsF plain(font);
  const QFontMetricsF bold(title_font(font));
  const double line = std::ceil(plain.height());
  const double right = size.width() - menu_room;
  QPointF place(margin, std::floor(line / 2) + 4.5);
  title = {.text = bold.elidedText(plot.title, Qt::ElideRight, right - margin), .place = place};
  if (!plot.title.isEmpty()) place.rx() += bold.horizontalAdvance(title.text) + gap;

  const std::vector<Entry> entries = entries_of(plot);
  const double count_room = plain.horizontalAdvance("+00") + gap;
  for (const Entry& entry : entries) {
    const QString text =
        plain.elidedText(entry.text, Qt::ElideMiddle, right - margin - swatch_room - count_room);
    const double width = swatch_room + plain.horizontalAdvance(text);
    const bool last_line = place.y() + 1.5 * line > size.height() / 4;
    if (place.x() + width + (last_line && &entry != &entries.back() ? count_room : 0) > right) {
      if (last_line) {
        legend.push_back({-1, "+" + QString::number(entries.size() - legend.size()), place});
        break;
      }
      place = {margin, place.y() + line};
    }
    legend.push_back({entry.series, text, place});
    place.rx() += width + gap;
  }
  bottom = std::ceil(place.y() + line / 2) + 3;
}

}  // namespace gaitsmith
