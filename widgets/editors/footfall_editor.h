// One cycle of the edited gait, as bars that the mouse and the keyboard move and stretch.
#pragma once

#include <optional>

#include "core/gait/gait.h"
#include "widgets/editors/footfall_diagram.h"

namespace gaitsmith {

class EditedGait;

class FootfallEditor : public FootfallDiagram {
  Q_OBJECT

 public:
  explicit FootfallEditor(EditedGait& edited, QWidget* parent = nullptr);

 protected:
  void decorate(QPainter& painter) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  enum class Part { bar, landing, lift_off };
  struct Grip {
    int leg = 0;
    Part part = Part::bar;

    bool operator==(const Grip&) const = default;
  };
  struct Drag {
    Grip grip;
    Footfall start;
    double pressed_at = 0;
    bool begun = false;                // the pointer has left the place of the press
    std::optional<double> snapped_to;  // a phase
  };

  void show_gait();
  void describe(int leg);
  std::optional<Grip> grip_at(QPointF point) const;
  void hover(std::optional<Grip> grip);
  double snap(double shift);
  void shift_part(Grip grip, Footfall start, double shift);

  EditedGait& edited_;
  std::optional<Grip> hovered_;
  std::optional<Drag> drag_;
  bool scrubbing_ = false;
};

}  // namespace gaitsmith
