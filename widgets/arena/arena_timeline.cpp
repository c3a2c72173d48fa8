#include "widgets/arena/arena_timeline.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPicture>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "widgets/document/player.h"
#include "widgets/editors/axes.h"
#include "widgets/plots/figure.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/parts.h"

namespace gaitsmith {
namespace {

constexpr double lane_gap = 4;      // pixels
constexpr Interval lengths{1, 60};  // s, of the window
constexpr double zoom_per_notch = 1.25;

}  // namespace

ArenaTimeline::ArenaTimeline(Player& player)
    : player_(player), lanes_(player.controller().get(), *player.robot()) {
  setObjectName("arena_timeline");
  setAccessibleName(tr("Sensors, motor signals and action against time"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.85);
  setFont(small);
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addActions(figure_actions(this, [this] { return figure(); }));
  connect(&player, &Player::run_changed, this, &ArenaTimeline::follow_run);
  connect(&player, &Player::moved, this, &ArenaTimeline::follow_cursor);
}

void ArenaTimeline::follow_run() {
  lanes_ = {player_.controller().get(), *player_.robot()};
  follow_cursor();
}

// The window stands still while the cursor crosses it, and then turns on by a third.
void ArenaTimeline::follow_cursor() {
  const double cursor = player_.cursor();
  if (std::exchange(followed_, cursor) != cursor && !window_.contains(cursor) && !last_x_) {
    const double from = std::max(cursor - window_.length() * 2 / 3, player_.earliest());
    show_window({from, from + window_.length()});
  }
  if (isVisible()) {
    throttle_.request();
    update();
  } else {
    picture_ = {};
  }
}

void ArenaTimeline::show_window(Interval window) {
  window_ = window;
  picture_ = {};
  update();
}

QRectF ArenaTimeline::plot() const {
  const QFontMetrics metrics = fontMetrics();
  return rect().adjusted(
      metrics.horizontalAdvance("Light R -0.00") + metrics.horizontalAdvance("-1") + 26, 5, -8,
      -metrics.height() - 4);
}

QRectF ArenaTimeline::lane(std::size_t number) const {
  const QRectF all = plot();
  const double band = lanes_.action ? fontMetrics().height() + 4 : -lane_gap;
  const double pitch = (all.height() - band) / static_cast<double>(lanes_.lanes.size());
  return {all.left(), all.top() + pitch * static_cast<double>(number), all.width(),
          number < lanes_.lanes.size() ? pitch - lane_gap : band};
}

Scale ArenaTimeline::time_scale() const {
  return {window_, {plot().left(), plot().right()}, false};
}

ArenaTimeline::Frames ArenaTimeline::shown_frames() const {
  return player_.frames(window_.from, window_.to);
}

void ArenaTimeline::paint_lanes(QPainter& painter) const {
  painter.fillRect(rect(), palette().base());
  painter.setFont(font());
  const Scale scale = time_scale();
  const Frames frames = shown_frames();
  const QColor quiet = palette().color(QPalette::PlaceholderText);
  const int line = fontMetrics().height();
  for (std::size_t number = 0; number < lanes_.lanes.size(); ++number) {
    const QRectF area = lane(number);
    painter.fillRect(area, ink(*this, 0.045));
    painter.setPen(quiet);
    const QRectF beside(0, area.top() - 1, area.left() - 3, area.height() + 2);
    if (area.height() < 1.7 * line) continue;
    painter.drawText(beside, Qt::AlignRight | Qt::AlignTop, "1");
    painter.drawText(beside, Qt::AlignRight | Qt::AlignBottom, "-1");
  }
  const QRectF axis(0, plot().bottom() + 2, plot().left() - 14, line);
  painter.drawText(axis, Qt::AlignRight, tr("Time (s)"));
  for (const Tick& tick : round_ticks({}, window_, static_cast<int>(plot().width()) / 45 + 1)) {
    const double x = scale.pixel(tick.value);
    painter.setPen(ink(*this, 0.12));
    painter.drawLine(QLineF(x, plot().top(), x, plot().bottom()));
    painter.setPen(quiet);
    painter.drawText(QRectF(x - 40, axis.top(), 80, line), Qt::AlignHCenter, tick.text);
  }
  for (const FramePtr& frame : frames) {
    if (!frame->body.collision) continue;
    painter.fillRect(QRectF(scale.pixel(frame->time), 0, 2, plot().top() - 1), problem_colour());
  }
  if (lanes_.action) paint_actions(painter, frames);

  painter.setRenderHint(QPainter::Antialiasing);
  for (std::size_t number = 0; number < lanes_.lanes.size(); ++number) {
    const QRectF area = lane(number);
    for (const LaneSignal& signal : lanes_.lanes[number] | std::views::reverse) {
      QPolygonF curve;
      for (const FramePtr& frame : frames) {
        curve << QPointF(scale.pixel(frame->time),
                         area.center().y() - signal.read(*frame) * (area.height() / 2 - 1.5));
      }
      painter.setPen(QPen(signal.colour, 0));
      painter.drawPolyline(curve);
    }
  }
}

void ArenaTimeline::paint_actions(QPainter& painter, const Frames& frames) const {
  const Scale scale = time_scale();
  const auto alike = [&](const FramePtr& a, const FramePtr& b) {
    return lanes_.action(*a) == lanes_.action(*b);
  };
  for (const auto stretch : frames | std::views::chunk_by(alike)) {
    const ArenaLanes::Action& action = lanes_.actions.at(lanes_.action(*stretch.front()));
    QRectF area = lane(lanes_.lanes.size());
    area.setLeft(scale.pixel(stretch.front()->time));
    area.setRight(
        scale.pixel((stretch.end() == frames.end() ? frames.back() : *stretch.end())->time));
    painter.fillRect(area, mixed(palette().color(QPalette::Base), action.colour, 0.45));
    painter.setPen(palette().color(QPalette::Text));
    for (const QString& text : {action.label, action.letters}) {
      if (fontMetrics().horizontalAdvance(text) + 2 > area.width()) continue;
      painter.drawText(area, Qt::AlignCenter, text);
      break;
    }
  }
}

// The legend, with each value at the cursor.
void ArenaTimeline::paint_values(QPainter& painter) const {
  const FramePtr frame = player_.frame();
  const double right = plot().left() - fontMetrics().horizontalAdvance("-1") - 9;
  painter.setPen(palette().color(QPalette::Text));
  for (std::size_t number = 0; number < lanes_.lanes.size(); ++number) {
    const QRectF area = lane(number);
    const double pitch = std::min<double>(fontMetrics().height(), (area.height() + lane_gap) / 2);
    QRectF row(12, area.center().y() - pitch, right - 12, pitch);
    for (const LaneSignal& signal : lanes_.lanes[number]) {
      painter.fillRect(QRectF(3, row.center().y() - 3, 6, 6), signal.colour);
      painter.drawText(row, Qt::AlignVCenter | Qt::TextDontClip, signal.name);
      painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip,
                       QString::number(signal.read(*frame), 'f', 2));
      row.translate(0, pitch);
    }
  }
  if (lanes_.action) {
    const QRectF area = lane(lanes_.lanes.size());
    painter.drawText(QRectF(3, area.top(), area.left() - 3, area.height()), Qt::AlignVCenter,
                     lanes_.actions.at(lanes_.action(*frame)).label);
  }
  const double x = time_scale().pixel(player_.cursor());
  if (window_.contains(player_.cursor()))
    painter.drawLine(QLineF(x, plot().top(), x, plot().bottom()));
}

void ArenaTimeline::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.size() != size() * devicePixelRatio()) {
    picture_ = QPixmap(size() * devicePixelRatio());
    picture_.setDevicePixelRatio(devicePixelRatio());
    QPainter painter(&picture_);
    paint_lanes(painter);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  paint_values(painter);
}

void ArenaTimeline::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) show_window(window_);
}

Figure ArenaTimeline::figure() const {
  QPicture drawing;
  QPainter painter(&drawing);
  paint_lanes(painter);
  paint_values(painter);
  painter.end();
  Table table;
  const auto add = [&, frames = shown_frames()](const QString& name, const auto& read) {
    Column& column = table.columns.emplace_back(name.toStdString());
    column.single = true;
    for (const FramePtr& frame : frames) column.values.push_back(read(*frame));
  };
  add(tr("Time (s)"), [](const Frame& frame) { return frame.time; });
  for (const LaneSignal& signal : lanes_.lanes | std::views::join) add(signal.name, signal.read);
  if (lanes_.action)
    add(tr("Action"), [&](const Frame& frame) { return lanes_.action(frame) + 1; });
  return {tr("Arena signals"), size(), font(),
          [drawing](QPainter& to) { to.drawPicture(0, 0, drawing); }, table};
}

void ArenaTimeline::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) pressed_ = last_x_ = event->position().x();
}

void ArenaTimeline::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  if (!last_x_ || (pressed_ && std::abs(x - *pressed_) < 4)) return;
  pressed_.reset();
  player_.set_playing(false);
  show_window(time_scale().moved(x - *last_x_));
  last_x_ = x;
}

void ArenaTimeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
  last_x_.reset();
  const std::optional<double> x = std::exchange(pressed_, std::nullopt);
  if (x && *x >= plot().left()) player_.seek(time_scale().value(*x));
}

void ArenaTimeline::wheelEvent(QWheelEvent* event) {
  const double wanted =
      window_.length() / std::pow(zoom_per_notch, event->angleDelta().y() / 120.0);
  const double factor = window_.length() / std::clamp(wanted, lengths.from, lengths.to);
  show_window(time_scale().zoomed(factor, std::max(event->position().x(), plot().left())));
}

}  // namespace gaitsmith
