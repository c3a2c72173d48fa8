// The sensors, the network's signals and the action in lanes over one time axis, as in the paper's
// Fig. 7. The wheel zooms, a drag pans, and a click goes to that moment.
#pragma once

#include <QPixmap>
#include <QWidget>
#include <optional>

#include "widgets/arena/arena_lanes.h"
#include "widgets/plots/scale.h"
#include "widgets/plots/throttle.h"

namespace gaitsmith {

class Player;
struct Figure;

class ArenaTimeline : public QWidget {
  Q_OBJECT

 public:
  explicit ArenaTimeline(Player& player);

  // From seconds to pixels.
  Scale time_scale() const;
  // What it shows now; the table has each signal, and the action's number.
  Figure figure() const;

  QSize minimumSizeHint() const override { return {240, 120}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  using Frames = std::vector<std::shared_ptr<const Frame>>;

  void follow_run();
  void follow_cursor();
  void show_window(Interval window);
  Frames shown_frames() const;
  QRectF plot() const;
  QRectF lane(std::size_t number) const;  // the action's comes last
  void paint_lanes(QPainter& painter) const;
  void paint_actions(QPainter& painter, const Frames& frames) const;
  void paint_values(QPainter& painter) const;

  Player& player_;
  ArenaLanes lanes_;
  Interval window_{0, 20};
  double followed_ = -1;  // the cursor, when the window last followed it
  QPixmap picture_;       // without the cursor and the values; null if it is out of date
  Throttle throttle_{[this] { show_window(window_); }};
  std::optional<double> pressed_, last_x_;  // of the mouse; the first ends when it pans
};

}  // namespace gaitsmith
