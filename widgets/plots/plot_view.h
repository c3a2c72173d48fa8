// The widget for every plot. The wheel zooms, a drag pans, a double click resets, and its menu
// saves. The picture is drawn only when it is visible and has changed; the cursor, the trail and
// the selection lie over it, and can move at any rate.
#pragma once

#include <QPixmap>
#include <QTimer>
#include <QWidget>

#include "widgets/plots/plot_frame.h"

class QMenu;
class QToolButton;

namespace gaitsmith {

struct Figure;

class PlotView : public QWidget {
  Q_OBJECT

 public:
  explicit PlotView(QWidget* parent = nullptr);

  const Plot& plot() const { return plot_; }
  // Keeps the user's zoom, unless an axis has changed its label. Call it at most ten times a second
  // for a running curve.
  void set_plot(Plot plot);

  // A vertical line at that x.
  void set_cursor(std::optional<double> x);
  // A marker on the last point, with a line through the others.
  void set_trail(std::vector<PlotPoint> trail);
  // A stretch of x that the user can drag by its ends or its middle, within the data.
  void set_selection(std::optional<Interval> selection);
  std::optional<Interval> selection() const { return selection_; }

  const PlotFrame& frame() const;
  const Viewpoint& viewpoint() const { return viewpoint_; }
  void set_viewpoint(const Viewpoint& viewpoint);
  void reset_view() { change_view({}); }

  // What is written beside the mouse.
  QString readout() const;
  // As PNG, SVG or CSV, by the path's ending. Throws Error.
  void save(const QString& path) const;

  QSize sizeHint() const override { return {360, 200}; }
  QSize minimumSizeHint() const override { return {140, 100}; }

 Q_SIGNALS:
  // These four tell of what the user does.
  void clicked(double x);
  void view_changed();
  void selection_moved(gaitsmith::Interval selection);
  void selection_released(gaitsmith::Interval selection);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  enum class Grip { picture, selection_start, selection_end, selection };
  struct Drag {
    Grip grip = Grip::picture;
    QPointF start, last;
    Interval selection;  // at the start
    bool moved = false;
  };

  // In plot_view.cpp.
  QFont plot_font() const;
  Figure figure() const;
  void invalidate();
  QRect cursor_rect() const;
  QPolygonF trail_pixels() const;
  void paint_overlay(QPainter& painter) const;
  void paint_readout(QPainter& painter) const;

  // In plot_view_input.cpp.
  void change_view(const Viewpoint& viewpoint);
  void zoom(double factor, QPointF about, Qt::Orientations directions);
  void pan(QPointF pixels, bool turn);
  Grip grip_at(QPointF pixel) const;
  void drag_selection(double pixel);

  Plot plot_;
  Viewpoint viewpoint_;
  mutable std::optional<PlotFrame> frame_;
  QPixmap picture_;
  bool picture_is_current_ = false;
  std::optional<double> cursor_;
  std::vector<PlotPoint> trail_;
  std::optional<Interval> selection_;
  std::optional<QPointF> mouse_;
  std::optional<Drag> drag_;
  QTimer click_timer_;
  double clicked_x_ = 0;
  QMenu* menu_;
  QToolButton* menu_button_;
};

}  // namespace gaitsmith
