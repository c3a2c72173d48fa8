#include "widgets/plots/plot_row.h"

#include <QHBoxLayout>

#include "widgets/plots/plot_view.h"

namespace gaitsmith {

PlotRow::PlotRow(bool shared_x, QWidget* parent) : QWidget(parent), shared_x_(shared_x) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  add_view();
}

void PlotRow::set_plots(std::vector<Plot> plots) {
  if (plots.empty()) plots.emplace_back();
  const std::optional<Interval> zoomed = zoomed_x();
  while (views_.size() < plots.size()) add_view();
  while (views_.size() > plots.size()) {
    // Its menu may be open.
    views_.back()->hide();
    views_.back()->deleteLater();
    views_.pop_back();
  }
  for (std::size_t i = 0; i < plots.size(); ++i) views_[i]->set_plot(std::move(plots[i]));
  if (shared_x_ && zoomed_x()) set_zoomed_x(zoomed);
}

std::optional<Interval> PlotRow::zoomed_x() const { return views_.front()->viewpoint().x; }

void PlotRow::set_zoomed_x(std::optional<Interval> range) {
  for (PlotView* view : views_) {
    Viewpoint viewpoint = view->viewpoint();
    viewpoint.x = range;
    view->set_viewpoint(viewpoint);
  }
}

void PlotRow::add_view() {
  auto* view = new PlotView;
  view->setObjectName("plot_" + QString::number(views_.size()));
  layout()->addWidget(view);
  view->show();
  views_.push_back(view);
  connect(view, &PlotView::clicked, this, &PlotRow::clicked);
  connect(view, &PlotView::view_changed, this, [this, view] {
    if (shared_x_) set_zoomed_x(view->viewpoint().x);
    Q_EMIT view_changed();
  });
}

}  // namespace gaitsmith
