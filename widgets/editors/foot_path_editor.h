// The path of a foot under the body, seen from the right: stride, lift, peak, fullness and shift.
#pragma once

#include "widgets/editors/handle_editor.h"

namespace gaitsmith {

// It shows the highlighted leg, or else the first.
class FootPathEditor : public HandleEditor {
  Q_OBJECT

 public:
  explicit FootPathEditor(EditedGait& edited, QWidget* parent = nullptr);

  // Puts the foot where it is at that phase of the cycle.
  void set_phase(std::optional<double> phase);

 protected:
  Drawing drawing() const override;
  void draw(QPainter& painter) const override;
  QColor colour() const override;
  bool event(QEvent* event) override;

 private:
  int leg() const;
  QPointF point_at(int leg, double phase) const;

  std::optional<double> phase_;
};

}  // namespace gaitsmith
