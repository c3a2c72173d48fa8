// When each foot is on the ground: a row for each leg, and a bar for each time that it is down.
// It shows any stretch of time or phase, and FootfallEditor makes its bars movable. Its context
// menu saves it.
#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "widgets/editors/axes.h"

namespace gaitsmith {

struct Figure;

class FootfallDiagram : public QWidget {
  Q_OBJECT

 public:
  struct Interval {
    double from = 0;
    double to = 0;
  };
  // Row i has leg_colour(i). Intervals may reach past the ends of the axis.
  struct Row {
    QString name;
    std::vector<Interval> down;
  };
  struct Mark {
    int row = -1;  // -1 for all of them
    double at = 0;
    QString text;
  };

  explicit FootfallDiagram(QWidget* parent = nullptr);

  // For instance, set_rows(rows, {.from = 2, .to = 6, .title = "Time (s)"}).
  void set_rows(std::vector<Row> rows, Axis axis);
  const std::vector<Row>& rows() const { return rows_; }
  void set_time_cursor(std::optional<double> at);
  void set_marks(std::vector<Mark> marks);
  void set_highlighted(int row);  // -1 for none

  // The pixel of a value of the axis, in the middle of a row.
  QPointF point_of(int row, double at) const;

  QSize sizeHint() const override { return {420, 220}; }
  QSize minimumSizeHint() const override;

 Q_SIGNALS:
  // The user has clicked on that value of the axis, or dragged to it.
  void sought(double at);

 protected:
  QRectF plot() const;
  QRectF bar(int row, Interval interval) const;
  int row_at(QPointF point) const;  // -1 outside the rows
  double value_at(QPointF point) const;
  void set_remark(const QString& remark);
  // Draws over the bars, and under the marks and the cursor.
  virtual void decorate(QPainter& /*painter*/) const {}

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  Figure figure() const;
  void draw(QPainter& painter, bool live) const;
  QPointF place_of(const Mark& mark) const;

  std::vector<Row> rows_;
  Axis axis_;
  std::vector<Mark> marks_;
  std::optional<double> cursor_;
  int highlighted_ = -1;
  int names_width_ = 0;
  QString remark_;
};

}  // namespace gaitsmith
