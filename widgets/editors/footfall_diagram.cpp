#include "widgets/editors/footfall_diagram.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "core/base/text.h"
#include "widgets/plots/figure.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {
namespace {

constexpr int widest_name = 110;  // pixels
constexpr int name_gap = 8;

}  // namespace

FootfallDiagram::FootfallDiagram(QWidget* parent) : QWidget(parent) {
  setObjectName("footfall_diagram");
  setAccessibleName(tr("Footfall diagram"));
  setMouseTracking(true);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setFocusPolicy(Qt::TabFocus);
  setToolTip(tr("A bar is a foot on the ground. A right click copies or saves the diagram."));
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addActions(figure_actions(this, [this] { return figure(); }));
}

// The table has the two ends of each bar, as far as it lies on the axis.
Figure FootfallDiagram::figure() const {
  Table table;
  for (const Row& row : rows_) {
    Column from{tr("%1 down from: %2").arg(row.name, axis_.title).toStdString()};
    Column to{tr("%1 down to: %2").arg(row.name, axis_.title).toStdString()};
    std::vector<Interval> bars = row.down;
    std::ranges::sort(bars, {}, &Interval::from);
    for (const Interval& down : bars) {
      if (down.to <= axis_.from || down.from >= axis_.to) continue;
      from.values.push_back(std::max(down.from, axis_.from) * axis_.scale);
      to.values.push_back(std::min(down.to, axis_.to) * axis_.scale);
    }
    table.columns.insert(table.columns.end(), {from, to});
  }
  const auto paint = [this](QPainter& painter) {
    painter.fillRect(rect(), ink(*this, 0));
    draw(painter, false);
  };
  return {tr("Footfalls"), size(), font(), paint, std::move(table)};
}

void FootfallDiagram::set_rows(std::vector<Row> rows, Axis axis) {
  if (rows.size() != rows_.size()) updateGeometry();
  rows_ = std::move(rows);
  axis_ = std::move(axis);
  if (!(axis_.to > axis_.from)) axis_.to = axis_.from + 1;
  names_width_ = 0;
  for (const Row& row : rows_) {
    names_width_ = std::max(names_width_, fontMetrics().horizontalAdvance(row.name) + 2);
  }
  names_width_ = std::min(names_width_, widest_name);
  update();
}

void FootfallDiagram::set_time_cursor(std::optional<double> at) {
  if (at == cursor_) return;
  // It moves in every frame, so only the strips under it are drawn again.
  for (const std::optional<double>& place : {cursor_, at}) {
    if (!place || *place < axis_.from || *place > axis_.to) continue;
    update(QRectF(point_of(0, *place).x() - 2, plot().top(), 4, plot().height()).toAlignedRect());
  }
  cursor_ = at;
}

void FootfallDiagram::set_marks(std::vector<Mark> marks) {
  marks_ = std::move(marks);
  update();
}

void FootfallDiagram::set_highlighted(int row) {
  highlighted_ = row;
  update();
}

void FootfallDiagram::set_remark(const QString& remark) {
  if (std::exchange(remark_, remark) != remark) update();
}

QSize FootfallDiagram::minimumSizeHint() const {
  return {200, (3 + static_cast<int>(rows_.size())) * fontMetrics().height() + 12};
}

QRectF FootfallDiagram::plot() const { return plot_area(*this, names_width_ + name_gap + 2); }

QPointF FootfallDiagram::point_of(int row, double at) const {
  const QRectF area = plot();
  return {area.left() + axis_.share_of(at) * area.width(),
          area.top() + (row + 0.5) * area.height() / std::max<double>(1, std::ssize(rows_))};
}

QRectF FootfallDiagram::bar(int row, Interval interval) const {
  const double pitch = point_of(1, 0).y() - point_of(0, 0).y();
  const QPointF half(0, std::min(0.36 * pitch, 15.0));
  return {point_of(row, interval.from) - half, point_of(row, interval.to) + half};
}

int FootfallDiagram::row_at(QPointF point) const {
  const double share = (point.y() - plot().top()) / plot().height();
  if (rows_.empty() || plot().isEmpty() || share < 0 || share >= 1) return -1;
  return static_cast<int>(share * std::ssize(rows_));
}

double FootfallDiagram::value_at(QPointF point) const {
  return axis_.value_at((point.x() - plot().left()) / plot().width());
}

QPointF FootfallDiagram::place_of(const Mark& mark) const {
  const QPointF place = point_of(mark.row, mark.at);
  return mark.row >= 0 ? place : QPointF(place.x(), plot().bottom() - problem_mark_radius / 2);
}

void FootfallDiagram::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  draw(painter, true);
}

// A saved picture is not `live`: it has no remark, grips or cursor.
void FootfallDiagram::draw(QPainter& painter, bool live) const {
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF area = plot();
  draw_plot(painter, *this, area, tr("Footfalls"), live ? remark_ : QString());
  if (rows_.empty()) {
    painter.drawText(area, Qt::AlignCenter, tr("No foot has been down yet."));
    return;
  }
  draw_axis(painter, *this, area, axis_, Qt::Horizontal);

  const double pitch = area.height() / std::ssize(rows_);
  for (int row = 0; row < std::ssize(rows_); ++row) {
    const QRectF band(0, area.top() + row * pitch, area.right(), pitch);
    if (row == highlighted_) {
      QColor tint = leg_colour(row);
      tint.setAlpha(50);
      painter.fillRect(band, tint);
    }
    painter.setPen(ink(*this, 1));
    painter.drawText(QRectF(0, band.top(), area.left() - name_gap, pitch),
                     Qt::AlignRight | Qt::AlignVCenter,
                     fontMetrics().elidedText(rows_[row].name, Qt::ElideMiddle, names_width_));
  }

  painter.setClipRect(area);
  painter.setPen(Qt::NoPen);
  for (int row = 0; row < std::ssize(rows_); ++row) {
    painter.setBrush(leg_colour(row));
    for (const Interval& down : rows_[row].down) painter.drawRoundedRect(bar(row, down), 3, 3);
  }
  if (live) decorate(painter);
  const auto upright = [&](double at, const QPen& pen) {
    const double x = point_of(0, at).x();
    painter.setPen(pen);
    painter.drawLine(QLineF(x, area.top() + 1, x, area.bottom() - 1));
  };
  if (live && cursor_) upright(*cursor_, QPen(ink(*this, 0.85), 1.5));

  painter.setClipping(false);
  for (const Mark& mark : marks_) {
    if (mark.row < 0) upright(mark.at, QPen(problem_colour(), 1.5, Qt::DashLine));
    draw_problem_mark(painter, place_of(mark));
  }
}

bool FootfallDiagram::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    std::vector<std::pair<QPointF, QString>> marks;
    marks.reserve(marks_.size());
    for (const Mark& mark : marks_) marks.emplace_back(place_of(mark), mark.text);
    if (explain_marks(*this, *static_cast<QHelpEvent*>(event), marks)) return true;
  }
  return QWidget::event(event);
}

void FootfallDiagram::mousePressEvent(QMouseEvent* event) {
  FootfallDiagram::mouseMoveEvent(event);
}

void FootfallDiagram::mouseMoveEvent(QMouseEvent* event) {
  if (rows_.empty()) return;
  const double at = std::clamp(value_at(event->position()), axis_.from, axis_.to);
  if (event->buttons() & Qt::LeftButton) Q_EMIT sought(at);

  const int row = row_at(event->position());
  if (row < 0) return set_remark({});
  const auto shown = [&](double value) {
    return QString::fromStdString(number_text(value * axis_.scale));
  };
  const auto& down = rows_[row].down;
  const auto found = std::ranges::find_if(
      down, [&](const Interval& interval) { return interval.from <= at && at <= interval.to; });
  set_remark(found == down.end() ? tr("%1 is in the air at %2").arg(rows_[row].name, shown(at))
                                 : tr("%1 is down from %2 to %3")
                                       .arg(rows_[row].name, shown(found->from), shown(found->to)));
}

void FootfallDiagram::leaveEvent(QEvent* /*event*/) { set_remark({}); }

}  // namespace gaitsmith
