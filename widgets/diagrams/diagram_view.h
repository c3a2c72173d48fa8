// Draws a Diagram. The node under the mouse stands out with its wires.
#pragma once

#include <QWidget>

#include "widgets/diagrams/diagram.h"

namespace gaitsmith {

class DiagramView : public QWidget {
 public:
  explicit DiagramView(QWidget* parent = nullptr);

  const Diagram& diagram() const { return diagram_; }
  void set_diagram(Diagram diagram);

  QSize minimumSizeHint() const override { return {420, 180}; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  std::vector<QRectF> node_boxes() const;
  QColor ink(const QColor& colour, bool faint) const;
  void paint_wires(QPainter& painter, const std::vector<QRectF>& boxes) const;
  void paint_node(QPainter& painter, int index, const QRectF& box) const;
  void paint_margins(QPainter& painter, const std::vector<QRectF>& boxes) const;

  Diagram diagram_;
  int hovered_ = -1;
};

}  // namespace gaitsmith
