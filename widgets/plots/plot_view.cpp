#include "widgets/plots/plot_view.h"

#include <QEvent>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <algorithm>

#include "widgets/plots/figure.h"
#include "widgets/plots/plot_painter.h"
#include "widgets/plots/readout.h"
#include "widgets/plots/strokes.h"

namespace gaitsmith {

PlotView::PlotView(QWidget* parent)
    : QWidget(parent), menu_(new QMenu(this)), menu_button_(new QToolButton(this)) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  click_timer_.setSingleShot(true);
  click_timer_.callOnTimeout(this, [this] { Q_EMIT clicked(clicked_x_); });
  // A click leaves the keyboard with whatever steers the robot.
  setFocusPolicy(Qt::TabFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

  const auto zoom_by = [this](double factor) {
    zoom(factor, frame().area.center(), Qt::Horizontal | Qt::Vertical);
  };
  menu_->addAction(tr("Zoom in\t+"), this, [=] { zoom_by(1.5); });
  menu_->addAction(tr("Zoom out\t-"), this, [=] { zoom_by(1 / 1.5); });
  menu_->addAction(tr("Reset view\t0"), this, &PlotView::reset_view);
  menu_->addSeparator();
  menu_->addActions(figure_actions(this, [this] { return figure(); }));

  menu_button_->setObjectName("plot_menu");
  menu_button_->setText("…");
  menu_button_->setAccessibleName(tr("Plot menu"));
  menu_button_->setToolTip(
      tr("Zoom, copy or save this plot.\n"
         "The wheel zooms, a drag pans, and a double click resets."));
  menu_button_->setAutoRaise(true);
  menu_button_->setFocusPolicy(Qt::NoFocus);
  menu_button_->setCursor(Qt::ArrowCursor);
  menu_button_->setFixedSize(24, 18);
  menu_button_->hide();
  connect(menu_button_, &QToolButton::clicked, this,
          [this] { menu_->popup(mapToGlobal(menu_button_->geometry().bottomLeft())); });
}

void PlotView::set_plot(Plot plot) {
  if (plot.x.label != plot_.x.label) viewpoint_.x.reset();
  if (plot.y.label != plot_.y.label || plot.y.logarithmic != plot_.y.logarithmic ||
      plot.y.unit != plot_.y.unit) {
    viewpoint_.y.reset();
  }
  if (plot.x.logarithmic != plot_.x.logarithmic) viewpoint_.x.reset();
  plot_ = std::move(plot);
  setAccessibleName(plot_.title.isEmpty() ? plot_.y.label : plot_.title);
  menu_button_->setVisible(!plot_.empty());
  invalidate();
}

void PlotView::set_cursor(std::optional<double> x) {
  if (x == cursor_) return;
  if (isVisible()) update(cursor_rect());
  cursor_ = x;
  if (isVisible()) update(cursor_rect());
}

void PlotView::set_trail(std::vector<PlotPoint> trail) {
  const auto refresh = [this] {
    if (trail_.empty() || !isVisible()) return;
    update((trail_pixels().boundingRect().adjusted(-7, -7, 7, 7) & frame().whole).toAlignedRect());
  };
  refresh();
  trail_ = std::move(trail);
  refresh();
}

void PlotView::set_selection(std::optional<Interval> selection) {
  selection_ = selection;
  update();
}

const PlotFrame& PlotView::frame() const {
  if (!frame_) frame_.emplace(plot_, viewpoint_, size(), plot_font());
  return *frame_;
}

void PlotView::set_viewpoint(const Viewpoint& viewpoint) {
  if (viewpoint == viewpoint_) return;
  viewpoint_ = viewpoint;
  invalidate();
}

QString PlotView::readout() const {
  return mouse_ ? readout_at(plot_, frame(), *mouse_).value_or(PlotReadout()).text : QString();
}

void PlotView::save(const QString& path) const { save_figure(path, figure()); }

QFont PlotView::plot_font() const {
  QFont smaller = font();
  smaller.setPixelSize(std::max(qRound(fontInfo().pixelSize() * 0.9), 11));
  return smaller;
}

Figure PlotView::figure() const {
  const QSize saved = size().expandedTo({640, 360});
  const auto paint = [plot = plot_, frame = PlotFrame(plot_, viewpoint_, saved, plot_font()),
                      palette = palette()](QPainter& painter) {
    paint_plot(painter, plot, frame, palette);
  };
  return {plot_.title, saved, plot_font(), paint, plot_table(plot_)};
}

void PlotView::invalidate() {
  frame_.reset();
  picture_is_current_ = false;
  update();
}

QRect PlotView::cursor_rect() const {
  if (!cursor_ || !frame().x.range().contains(*cursor_)) return {};
  const QRect area = frame().area.toRect();
  return {qRound(frame().x.pixel(*cursor_)) - 1, area.top(), 2, area.height()};
}

QPolygonF PlotView::trail_pixels() const {
  QPolygonF pixels;
  for (const PlotPoint& point : trail_) {
    if (const QPointF pixel = frame().pixel(point); is_finite(pixel)) pixels << pixel;
  }
  return pixels;
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  const QSize pixels = size() * devicePixelRatioF();
  if (picture_.size() != pixels) {
    picture_ = QPixmap(pixels);
    picture_.setDevicePixelRatio(devicePixelRatioF());
    picture_is_current_ = false;
  }
  if (!std::exchange(picture_is_current_, true)) {
    QPainter painter(&picture_);
    painter.setFont(plot_font());
    paint_plot(painter, plot_, frame(), palette());
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  if (hasFocus()) {
    painter.setPen(palette().color(QPalette::Highlight));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
  }
  if (plot_.empty()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  paint_overlay(painter);
  painter.setClipping(false);
  paint_readout(painter);
}

void PlotView::paint_overlay(QPainter& painter) const {
  const QRectF& area = frame().area;
  const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
  painter.setClipRect(area.toAlignedRect().adjusted(-4, 0, 4, 0));
  if (selection_) {
    const double from = frame().x.pixel(selection_->from);
    const double to = frame().x.pixel(selection_->to);
    QColor veil = ink(palette(), 0.05);
    veil.setAlphaF(0.7F);
    painter.fillRect(area.adjusted(0, 0, std::clamp(from - area.right(), -area.width(), 0.), 0),
                     veil);
    painter.fillRect(area.adjusted(std::clamp(to - area.left(), 0., area.width()), 0, 0, 0), veil);
    for (const double end : {from, to}) {
      painter.fillRect(QRectF(end - 1, area.top(), 2, area.height()), accent);
      painter.fillRect(QRectF(end - 4, area.center().y() - 12, 8, 24), accent);
    }
  }
  painter.fillRect(cursor_rect(), ink(palette(), 0.65));
  if (const QPolygonF trail = trail_pixels(); !trail.isEmpty()) {
    painter.setPen(QPen(ink(palette(), 0.9), 2));
    for (const QPolygonF& stroke : visible_strokes(trail, area)) draw_stroke(painter, stroke);
    painter.setPen(QPen(ink(palette(), 0), 1.5));
    painter.setBrush(ink(palette(), 1));
    if (area.contains(trail.last())) painter.drawEllipse(trail.last(), 4.5, 4.5);
  }
}

void PlotView::paint_readout(QPainter& painter) const {
  const std::optional<PlotReadout> readout =
      mouse_ && !drag_ ? readout_at(plot_, frame(), *mouse_) : std::nullopt;
  if (!readout) return;
  painter.setFont(plot_font());
  QRectF box = painter.boundingRect(QRectF(), Qt::AlignLeft, readout->text).adjusted(-5, -3, 5, 3);
  const double right = mouse_->x() + 14;
  const double left = right + box.width() < width() ? right : mouse_->x() - 14 - box.width();
  box.moveTo(std::max(left, 1.),
             std::max(std::min(mouse_->y() + 10, height() - box.height() - 1), 1.));
  painter.setPen(ink(palette(), 0.35));
  painter.setBrush(ink(palette(), 0.04));
  painter.drawRoundedRect(box, 3, 3);
  painter.setPen(ink(palette(), 1));
  painter.setBrush(Qt::NoBrush);
  painter.drawText(box.adjusted(5, 3, 0, 0), Qt::AlignLeft, readout->text);
  if (readout->pixel != *mouse_) painter.drawEllipse(readout->pixel, 3.5, 3.5);
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
  menu_button_->move(width() - menu_button_->width() - 1, 1);
  invalidate();
}

void PlotView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) invalidate();
  QWidget::changeEvent(event);
}

}  // namespace gaitsmith
