// The arena from above, with the walking robot. The mouse adds, moves, resizes and turns objects.
#pragma once

#include <QWidget>
#include <optional>

#include "widgets/arena/arena_trail.h"
#include "widgets/arena/plan_handles.h"

namespace gaitsmith {

class ArenaEditor;
struct Figure;

class ArenaPlan : public QWidget {
  Q_OBJECT

 public:
  using Kind = ArenaObject::Kind;

  ArenaPlan(ArenaEditor& editor, Player& player);

  // The next click or drag makes one of that kind.
  void set_tool(std::optional<Kind> tool);
  std::optional<Kind> tool() const { return tool_; }
  void fit();

  // From metres to pixels.
  QTransform view() const;
  // What is written under the plan.
  QString status() const;

  QSize minimumSizeHint() const override { return {220, 140}; }

 Q_SIGNALS:
  void tool_changed();
  // The user wants the selection's numbers.
  void opened();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  // What the mouse can take hold of. The start goes as an object whose id is ArenaEditor::start.
  struct Grip {
    ArenaObject object;
    PlanHandle handle;
  };
  struct Drag {
    std::optional<Grip> grip;  // as it was at the press; none pans
    QPointF pressed;           // a pixel
    QPointF offset;            // from the pointer to the handle, in metres
    QRectF shown;
    bool moved = false;
  };

  // In arena_plan.cpp.
  QRectF picture() const;
  double pixel() const { return 1 / view().m11(); }
  QPointF place_at(QPointF pixel) const { return view().inverted().map(pixel); }
  void keep_in_view();
  GroundPose robot_pose() const;
  std::vector<Grip> selection_grips() const;
  std::optional<Grip> grip_at(QPointF pixel) const;
  std::optional<Grip> add(Kind kind, QPointF place);
  void apply(const PlanHandle& handle, const ArenaObject& object);
  void show_hand(QPointF pixel);

  // In arena_plan_paint.cpp.
  void paint_all(QPainter& painter) const;
  void paint_grid(QPainter& painter) const;
  void paint_objects(QPainter& painter, int touched) const;
  void paint_trail(QPainter& painter) const;
  void paint_robot(QPainter& painter) const;
  void paint_handles(QPainter& painter) const;
  void paint_caption(QPainter& painter, bool colliding) const;
  Figure figure() const;

  ArenaEditor& editor_;
  Player& player_;
  ArenaTrail trail_;
  std::optional<Kind> tool_;
  std::optional<Drag> drag_;
  QRectF shown_;         // in metres; the widget shows at least this
  bool fitting_ = true;  // until the user zooms or pans, that grows to hold everything
};

}  // namespace gaitsmith
