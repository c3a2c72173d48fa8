// A sketch of the robot from behind: the height of its body, and the width between its feet.
#pragma once

#include "widgets/editors/handle_editor.h"

namespace gaitsmith {

class StanceEditor : public HandleEditor {
  Q_OBJECT

 public:
  explicit StanceEditor(EditedGait& edited, QWidget* parent = nullptr);

 protected:
  Drawing drawing() const override;
  void draw(QPainter& painter) const override;
  QColor colour() const override;

 private:
  double hip_offset() const;
};

}  // namespace gaitsmith
