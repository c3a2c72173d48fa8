// Any number of plots side by side.
#pragma once

#include <QWidget>

#include "widgets/plots/plot.h"

namespace gaitsmith {

class PlotView;

class PlotRow : public QWidget {
  Q_OBJECT

 public:
  // With `shared_x`, zooming or panning one plot moves the others along x too.
  explicit PlotRow(bool shared_x = false, QWidget* parent = nullptr);

  void set_plots(std::vector<Plot> plots);
  // One empty plot that says this.
  void set_hint(const QString& hint) { set_plots({{.hint = hint}}); }
  const std::vector<PlotView*>& views() const { return views_; }

  // The stretch of x that the user has zoomed or panned to, if any.
  std::optional<Interval> zoomed_x() const;
  void set_zoomed_x(std::optional<Interval> range);

 Q_SIGNALS:
  void clicked(double x);
  void view_changed();

 private:
  void add_view();

  bool shared_x_;
  std::vector<PlotView*> views_;
};

}  // namespace gaitsmith
