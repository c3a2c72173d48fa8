// PlotView's mouse and keyboard.
#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <algorithm>

#include "widgets/plots/plot_view.h"

namespace gaitsmith {

void PlotView::change_view(const Viewpoint& viewpoint) {
  set_viewpoint(viewpoint);
  Q_EMIT view_changed();
}

void PlotView::zoom(double factor, QPointF about, Qt::Orientations directions) {
  Viewpoint view = viewpoint_;
  if (frame().projected) {
    view.magnification = std::clamp(view.magnification * factor, 0.25, 50.);
    view.shift *= view.magnification / viewpoint_.magnification;
  } else {
    if (plot_.equal_scales) directions = Qt::Horizontal | Qt::Vertical;
    if (directions.testFlag(Qt::Horizontal)) view.x = frame().x.zoomed(factor, about.x());
    if (directions.testFlag(Qt::Vertical)) view.y = frame().y.zoomed(factor, about.y());
  }
  change_view(view);
}

void PlotView::pan(QPointF pixels, bool turn) {
  Viewpoint view = viewpoint_;
  if (!frame().projected) {
    view.x = frame().x.moved(pixels.x());
    view.y = frame().y.moved(pixels.y());
  } else if (turn) {
    view.azimuth += pixels.x() * 0.5 * degree;
    view.elevation = std::clamp(view.elevation + pixels.y() * 0.5 * degree, -pi / 2, pi / 2);
  } else {
    view.shift += pixels;
  }
  change_view(view);
}

PlotView::Grip PlotView::grip_at(QPointF pixel) const {
  if (!selection_ || pixel.y() > frame().area.bottom()) return Grip::picture;
  const double past_start = pixel.x() - frame().x.pixel(selection_->from);
  const double before_end = frame().x.pixel(selection_->to) - pixel.x();
  if (std::min(std::abs(past_start), std::abs(before_end)) <= 7) {
    return past_start < before_end ? Grip::selection_start : Grip::selection_end;
  }
  return past_start > 0 && before_end > 0 ? Grip::selection : Grip::picture;
}

void PlotView::drag_selection(double pixel) {
  const Interval limits = PlotFrame(plot_, {}, size(), font()).x.range();
  const double shift = frame().x.value(pixel) - frame().x.value(drag_->start.x());
  const double narrowest = frame().x.range().length() / 200;
  Interval moved = drag_->selection;
  if (drag_->grip == Grip::selection_start) {
    moved.from = std::max(std::min(moved.from + shift, moved.to - narrowest), limits.from);
  } else if (drag_->grip == Grip::selection_end) {
    moved.to = std::min(std::max(moved.to + shift, moved.from + narrowest), limits.to);
  } else {
    const double allowed =
        std::max(std::min(shift, limits.to - moved.to), limits.from - moved.from);
    moved = {moved.from + allowed, moved.to + allowed};
  }
  set_selection(moved);
  Q_EMIT selection_moved(moved);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (plot_.empty() || event->button() == Qt::RightButton) return;
  const QPointF pixel = event->position();
  drag_ = {.grip = event->button() == Qt::LeftButton ? grip_at(pixel) : Grip::picture,
           .start = pixel,
           .last = pixel,
           .selection = selection_.value_or(Interval())};
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF pixel = event->position();
  mouse_ = pixel;
  update();
  if (!drag_) {
    const Grip grip = grip_at(pixel);
    setCursor(grip == Grip::picture     ? Qt::ArrowCursor
              : grip == Grip::selection ? Qt::OpenHandCursor
                                        : Qt::SizeHorCursor);
    return;
  }
  if (drag_->grip != Grip::picture) {
    drag_->moved = true;
    drag_selection(pixel.x());
  } else if (drag_->moved ||
             (pixel - drag_->start).manhattanLength() >= QApplication::startDragDistance()) {
    drag_->moved = true;
    pan(pixel - std::exchange(drag_->last, pixel),
        event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier));
  }
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
  if (!drag_) return;
  const Drag drag = *std::exchange(drag_, std::nullopt);
  update();
  if (drag.moved) {
    if (drag.grip != Grip::picture && selection_) Q_EMIT selection_released(*selection_);
  } else if (event->button() == Qt::LeftButton && !frame().projected &&
             frame().area.contains(event->position())) {
    clicked_x_ = frame().x.value(event->position().x());
    // In a zoomed plot it may be the first half of the double click that resets.
    if (viewpoint_ != Viewpoint()) return click_timer_.start(QApplication::doubleClickInterval());
    Q_EMIT clicked(clicked_x_);
  }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  click_timer_.stop();
  reset_view();
}

void PlotView::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  update();
}

void PlotView::wheelEvent(QWheelEvent* event) {
  if (plot_.empty()) return event->ignore();
  const QPointF pixel = event->position();
  Qt::Orientations directions = Qt::Horizontal | Qt::Vertical;
  if (pixel.y() > frame().area.bottom() || event->modifiers().testFlag(Qt::ShiftModifier)) {
    directions = Qt::Horizontal;
  } else if (pixel.x() < frame().area.left() || event->modifiers().testFlag(Qt::ControlModifier)) {
    directions = Qt::Vertical;
  }
  // A notch of the wheel is 120.
  zoom(std::pow(1.25, event->angleDelta().y() / 120.), pixel, directions);
}

void PlotView::keyPressEvent(QKeyEvent* event) {
  const auto both = Qt::Horizontal | Qt::Vertical;
  const bool turn = !event->modifiers().testFlag(Qt::ShiftModifier);
  if (plot_.empty()) return QWidget::keyPressEvent(event);
  switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
      return zoom(1.5, frame().area.center(), both);
    case Qt::Key_Minus:
      return zoom(1 / 1.5, frame().area.center(), both);
    case Qt::Key_0:
      return reset_view();
    case Qt::Key_Left:
      return pan({20, 0}, turn);
    case Qt::Key_Right:
      return pan({-20, 0}, turn);
    case Qt::Key_Up:
      return pan({0, 20}, turn);
    case Qt::Key_Down:
      return pan({0, -20}, turn);
    default:
      QWidget::keyPressEvent(event);
  }
}

void PlotView::contextMenuEvent(QContextMenuEvent* event) {
  if (!plot_.empty()) menu_->popup(event->globalPos());
}

}  // namespace gaitsmith
