// A drawing of the edited gait, in millimetres, with handles that the mouse and the keyboard move.
#pragma once

#include <QWidget>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/gait/gait.h"
#include "widgets/editors/axes.h"

namespace gaitsmith {

class EditedGait;

class HandleEditor : public QWidget {
  Q_OBJECT

 public:
  // The pixel of the first handle that changes this parameter.
  QPointF handle_point(const std::string& parameter) const;
  // The pixel of a place in the drawing, which is in metres.
  QPointF point_of(QPointF place) const;

  QSize minimumSizeHint() const override { return {150, 130}; }

 protected:
  // A parameter that moves a handle along one axis.
  struct Freedom {
    Qt::Orientation along;
    std::string parameter;
    double Gait::* field;
  };
  struct Handle {
    std::function<QPointF(const Gait&)> place;
    std::vector<Freedom> freedoms;
  };
  struct Drawing {
    std::vector<Handle> handles;
    QRectF extent;  // what the axes must hold
  };

  HandleEditor(EditedGait& edited, QString title, QString x_title, QString y_title,
               QWidget* parent);

  // Asks for the drawing again. A subclass calls it once when it is constructed.
  void refresh();
  virtual Drawing drawing() const = 0;
  // Under the handles, and over the ground.
  virtual void draw(QPainter& painter) const = 0;
  virtual QColor colour() const = 0;

  const EditedGait& edited() const { return edited_; }
  QRectF plot() const;

  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void keyReleaseEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  bool focusNextPrevChild(bool next) override;

 private:
  QPointF pixel_of(int handle) const;
  int handle_at(QPointF point) const;  // -1 if none is near
  void fit_axes();
  void hover(int handle);
  double along(const Handle& handle, const Freedom& freedom, Gait& gait, double value) const;
  void drag_to(QPointF point);
  void nudge(Qt::Orientation direction, double steps);
  QString describe(int handle, bool with_values) const;

  EditedGait& edited_;
  QString title_;
  Axis x_, y_;
  Drawing drawing_;
  int hovered_ = -1;
  int current_ = 0;                     // the one that the keys move
  std::optional<QPointF> grab_offset_;  // from the pointer to the handle, during a drag
};

}  // namespace gaitsmith
