#include "widgets/plots/plot_painter.h"

#include <QObject>
#include <QPainter>
#include <QPalette>
#include <algorithm>

#include "widgets/plots/arrows.h"
#include "widgets/plots/axes_painter.h"
#include "widgets/plots/strokes.h"
#include "widgets/theme/parts.h"

namespace gaitsmith {
namespace {

using Style = PlotSeries::Style;

QColor or_text(const QColor& colour, const QPalette& palette) {
  return colour.isValid() ? colour : ink(palette, 0.8);
}

QColor translucent(QColor colour) {
  colour.setAlphaF(colour.alphaF() * 0.25F);
  return colour;
}

void draw_band(QPainter& painter, const PlotSeries& band, const PlotFrame& frame) {
  QPolygonF lower;
  QPolygonF upper;
  const auto close = [&] {
    std::ranges::reverse(upper);
    painter.drawPolygon(lower + upper);
    lower.clear();
    upper.clear();
  };
  for (std::size_t i = 0; i < std::min(band.size(), band.upper.size()); ++i) {
    // On a logarithmic axis, a band that reaches zero runs out at the bottom.
    const QPointF low = frame.pixel({band.x[i], std::max(band.y[i], frame.y.range().from)});
    const QPointF high = frame.pixel({band.x[i], band.upper[i]});
    if (!is_finite(low + high)) {
      close();
    } else if (!lower.isEmpty() && std::abs(low.x() - lower.last().x()) < 1) {
      lower.last().setY(std::max(lower.last().y(), low.y()));
      upper.last().setY(std::min(upper.last().y(), high.y()));
    } else {
      lower << low;
      upper << high;
    }
  }
  close();
}

void take_style(QPainter& painter, const PlotSeries& series, const QPalette& palette) {
  const QColor colour = or_text(series.colour, palette);
  if (series.style == Style::band || series.style == Style::points) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(series.style == Style::band ? translucent(colour) : colour);
    return;
  }
  QPen pen(colour, series.style == Style::solid ? 1.6 : 1);
  if (series.style == Style::dashed) pen.setDashPattern({4, 4});
  painter.setPen(pen);
  painter.setBrush(Qt::NoBrush);
}

void draw_series(QPainter& painter, const PlotSeries& series, const PlotFrame& frame) {
  if (series.style == Style::band) {
    draw_band(painter, series, frame);
    return;
  }
  std::vector<QPointF> pixels(series.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = frame.pixel(series.at(i));
  const QRectF room = frame.area.adjusted(-2, -2, 2, 2);
  if (series.style != Style::points) {
    for (const QPolygonF& stroke : visible_strokes(pixels, room)) draw_stroke(painter, stroke);
    draw_arrows(painter, series, frame);
    return;
  }
  for (const QPointF& pixel : pixels) {
    if (is_finite(pixel) && room.contains(pixel)) painter.drawEllipse(pixel, 2.8, 2.8);
  }
}

void draw_box(QPainter& painter, const PlotBox& box, double place, const PlotFrame& frame,
              const QColor& colour) {
  if (std::isnan(box.median)) return;
  const double middle = frame.x.pixel(place);
  const double half = std::min((frame.x.pixel(1) - frame.x.pixel(0)) * 0.3, 28.);
  const auto height = [&](double value) {
    const double y = frame.y.pixel(value);
    return std::isnan(y) ? frame.whole.bottom() : std::clamp(y, 0., frame.whole.bottom());
  };
  const auto bar = [&](double value, double reach) {
    painter.drawLine(QLineF(middle - reach, height(value), middle + reach, height(value)));
  };
  painter.setPen(QPen(colour, 1.2));
  painter.setBrush(translucent(colour));
  painter.drawRect(QRectF(QPointF(middle - half, height(box.upper_quartile)),
                          QPointF(middle + half, height(box.lower_quartile))));
  painter.drawLine(QLineF(middle, height(box.least), middle, height(box.lower_quartile)));
  painter.drawLine(QLineF(middle, height(box.most), middle, height(box.upper_quartile)));
  bar(box.least, half / 2);
  bar(box.most, half / 2);
  for (const double value : box.outliers) painter.drawEllipse(QPointF(middle, height(value)), 2, 2);
  painter.setPen(QPen(colour, 2.5, Qt::SolidLine, Qt::FlatCap));
  bar(box.median, half);
}

void draw_guide(QPainter& painter, const PlotGuide& guide, const PlotFrame& frame,
                const QPalette& palette) {
  const bool level = guide.orientation == Qt::Horizontal;
  const Scale& scale = level ? frame.y : frame.x;
  if (!scale.range().contains(guide.value)) return;
  const double place = std::floor(scale.pixel(guide.value)) + 0.5;
  const QRectF& area = frame.area;
  const QFontMetricsF font(painter.font());
  const double rightmost = area.right() - font.horizontalAdvance(guide.name) - 3;
  const double topmost = area.top() + font.ascent();
  painter.setPen(QPen(ink(palette, 0.6), 1, Qt::DotLine));
  painter.drawLine(level ? QLineF(area.left(), place, area.right(), place)
                         : QLineF(place, area.top(), place, area.bottom()));
  painter.setPen(ink(palette, 0.7));
  painter.drawText(level ? QPointF(rightmost, std::max(place - 3, topmost))
                         : QPointF(std::min(place + 3, rightmost), topmost),
                   guide.name);
}

void draw_swatch(QPainter& painter, const PlotSeries& series, QPointF left) {
  const QPointF across(Heading::swatch_width, 0);
  if (series.style == Style::band) {
    painter.drawRect(QRectF(left.x(), left.y() - 4, across.x(), 8));
  } else if (series.style == Style::points) {
    painter.drawEllipse(left + across / 2, 2.8, 2.8);
  } else {
    QPen pen = painter.pen();
    if (series.style == Style::solid) pen.setWidthF(3);
    pen.setCapStyle(Qt::FlatCap);
    painter.setPen(pen);
    painter.drawLine(left, left + across);
  }
}

void draw_heading(QPainter& painter, const Plot& plot, const Heading& heading,
                  const QPalette& palette) {
  const QFont plain = painter.font();
  const QFontMetricsF font(plain);
  const auto write = [&](const Heading::Entry& entry) {
    const double indent = entry.series < 0 ? 0 : Heading::swatch_room;
    painter.setPen(ink(palette, 1));
    painter.drawText(entry.place + QPointF(indent, font.ascent() - font.height() / 2), entry.text);
  };
  painter.setFont(title_font(plain));
  write(heading.title);
  painter.setFont(plain);
  for (const Heading::Entry& entry : heading.legend) {
    write(entry);
    if (entry.series < 0) continue;
    take_style(painter, plot.series[entry.series], palette);
    draw_swatch(painter, plot.series[entry.series], entry.place);
  }
}

}  // namespace

QColor ink(const QPalette& palette, double strength) {
  return mixed(palette.color(QPalette::Active, QPalette::Base),
               palette.color(QPalette::Active, QPalette::Text), strength);
}

void paint_plot(QPainter& painter, const Plot& plot, const PlotFrame& frame,
                const QPalette& palette) {
  painter.fillRect(frame.whole, ink(palette, 0));
  painter.setRenderHint(QPainter::Antialiasing);
  draw_heading(painter, plot, frame.heading, palette);
  if (plot.empty()) {
    painter.setPen(ink(palette, 0.65));
    painter.drawText(frame.whole.adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap,
                     plot.hint.isEmpty() ? QObject::tr("Nothing to plot yet.") : plot.hint);
    return;
  }
  paint_axes(painter, plot, frame, palette);

  painter.save();
  painter.setClipRect(frame.area.toAlignedRect());
  for (const PlotSeries& series : plot.series) {
    take_style(painter, series, palette);
    draw_series(painter, series, frame);
  }
  for (double place = 0; const PlotBox& box : plot.boxes) {
    draw_box(painter, box, place++, frame, or_text(box.colour, palette));
  }
  for (const PlotGuide& guide : plot.guides) draw_guide(painter, guide, frame, palette);
  painter.restore();
}

}  // namespace gaitsmith
