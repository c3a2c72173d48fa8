// The plane of I4 and I5 (the paper's Fig. 6), with a knob to drag across it.
#pragma once

#include <QWidget>

namespace gaitsmith {

// I4 runs from -1 on the left to 1 on the right, and I5 from -1 at the bottom to 1 at the top.
class StridePad : public QWidget {
  Q_OBJECT

 public:
  explicit StridePad(QWidget* parent = nullptr);

  QPointF point() const { return point_; }
  void set_point(QPointF point);  // emits nothing
  QPointF pixel_of(QPointF point) const;

  QSize sizeHint() const override { return {260, 200}; }
  QSize minimumSizeHint() const override { return {190, 140}; }

 Q_SIGNALS:
  void moved(QPointF point);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QRectF plane() const;
  void move_to(QPointF point);

  QPointF point_{-1, -1};
};

}  // namespace gaitsmith
