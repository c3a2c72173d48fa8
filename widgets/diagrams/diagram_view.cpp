#include "widgets/diagrams/diagram_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>

#include "widgets/diagrams/loop.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double margin = 6;
constexpr double node_share = 0.5;  // of a column's width; the wires take the rest

void set_text_height(QPainter& painter, int pixels) {
  QFont font = painter.font();
  font.setPixelSize(pixels);
  painter.setFont(font);
}

}  // namespace

DiagramView::DiagramView(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
}

void DiagramView::set_diagram(Diagram diagram) {
  if (diagram.nodes.size() != diagram_.nodes.size()) hovered_ = -1;
  diagram_ = std::move(diagram);
  update();
}

std::vector<QRectF> DiagramView::node_boxes() const {
  const double line = fontMetrics().height();
  const QRectF area = QRectF(rect()).adjusted(margin, line + 2, -margin, -line - 4);
  const auto columns = static_cast<double>(diagram_.columns.size());
  const double width = std::min(area.width() * node_share / (columns - 1 + node_share), 7 * line);
  std::vector<int> placed(diagram_.columns.size());
  std::vector<QRectF> boxes;
  boxes.reserve(diagram_.nodes.size());
  for (const Diagram::Node& node : diagram_.nodes) {
    const auto count = std::ranges::count(diagram_.nodes, node.column, &Diagram::Node::column);
    const double pitch = area.height() / static_cast<double>(count);
    const double height = std::min(count > 10 ? pitch - 1 : 0.8 * pitch, 2.4 * line);
    boxes.emplace_back(area.left() + node.column * (area.width() - width) / (columns - 1),
                       area.top() + (placed[node.column]++ + 0.5) * pitch - height / 2, width,
                       height);
    if (node.height == 0) continue;
    boxes.back().setHeight(std::min(node.height * area.height(), 2.4 * line));
    boxes.back().moveTop(area.top() + node.middle * area.height() - boxes.back().height() / 2);
  }
  return boxes;
}

QColor DiagramView::ink(const QColor& colour, bool faint) const {
  const QColor paper = palette().base().color();
  const QColor full = colour.isValid() ? colour : mixed(paper, palette().text().color(), 0.55);
  return faint ? mixed(paper, full, 0.25) : full;
}

void DiagramView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  painter.setRenderHint(QPainter::Antialiasing);
  const std::vector<QRectF> boxes = node_boxes();
  paint_margins(painter, boxes);
  paint_wires(painter, boxes);
  for (int node = 0; node < std::ssize(boxes); ++node) paint_node(painter, node, boxes[node]);
}

void DiagramView::paint_wires(QPainter& painter, const std::vector<QRectF>& boxes) const {
  const auto line_of = [&](const Diagram::Wire& wire) {
    const QRectF& from = boxes[wire.from];
    const QRectF& to = boxes[wire.to];
    return QLineF(from.right(), from.center().y(), to.left(), to.top() + wire.pin * to.height());
  };
  const auto is_hovered = [&](const Diagram::Wire& wire) {
    return wire.from == hovered_ || wire.to == hovered_;
  };
  for (const bool faint : {true, false}) {
    for (const Diagram::Wire& wire : diagram_.wires) {
      if (faint != (hovered_ < 0 ? wire.faint : !is_hovered(wire))) continue;
      painter.setPen(QPen(ink(wire.colour, faint), faint ? 1 : wire.width));
      if (diagram_.nodes[wire.from].column == diagram_.nodes[wire.to].column) {
        painter.drawPath(loop_path(boxes[wire.from], boxes[wire.to]));
      } else {
        painter.drawLine(line_of(wire));
      }
    }
  }
  set_text_height(painter, fontInfo().pixelSize() - 2);
  painter.setPen(palette().text().color());
  for (const Diagram::Wire& wire : diagram_.wires) {
    if (wire.label.isEmpty() || !(hovered_ < 0 ? wire.labelled : is_hovered(wire))) continue;
    // Wires fan out from a node, so their labels have room a short way along.
    QRectF box = painter.fontMetrics().tightBoundingRect(wire.label).adjusted(-2, -1, 2, 1);
    box.moveCenter(line_of(wire).pointAt(wire.from == hovered_ ? 0.6 : 0.22));
    painter.fillRect(box, palette().base());
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, wire.label);
  }
}

void DiagramView::paint_node(QPainter& painter, int index, const QRectF& box) const {
  const Diagram::Node& node = diagram_.nodes[index];
  const bool faint = node.faint && index != hovered_;
  const QColor colour = ink(node.colour, faint);
  const QColor paper = palette().base().color();
  painter.setPen(QPen(colour, index == hovered_ ? 2 : 1));
  painter.setBrush(mixed(paper, colour, 0.4 * node.strength));
  painter.drawRoundedRect(box, 3, 3);
  const auto lines = static_cast<double>(node.text.count('\n') + 1);
  set_text_height(painter, std::clamp(static_cast<int>(box.height() / lines) - 2, 7,
                                      fontInfo().pixelSize() - 1));
  painter.setPen(mixed(paper, palette().text().color(), faint ? 0.4 : 1));
  painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, node.text);
}

void DiagramView::paint_margins(QPainter& painter, const std::vector<QRectF>& boxes) const {
  const double line = fontMetrics().height();
  const QColor quiet = palette().placeholderText().color();
  set_text_height(painter, fontInfo().pixelSize() - 1);
  painter.setPen(quiet);
  for (int column = 0; column < std::ssize(diagram_.columns); ++column) {
    const auto first = std::ranges::find(diagram_.nodes, column, &Diagram::Node::column);
    const QRectF& box = boxes[first - diagram_.nodes.begin()];
    painter.drawText(QRectF(box.left(), 1, box.width(), line), Qt::AlignCenter | Qt::TextDontClip,
                     diagram_.columns[column]);
  }
  QRectF place(margin, height() - line - 2, width(), line);
  for (const Diagram::Key& key : diagram_.legend) {
    painter.setPen(QPen(ink(key.colour, key.faint), 2));
    painter.drawLine(
        QLineF(place.left(), place.center().y(), place.left() + line, place.center().y()));
    painter.setPen(quiet);
    painter.drawText(place.translated(line + 4, 0), Qt::AlignVCenter, key.text);
    place.translate(2 * line + painter.fontMetrics().horizontalAdvance(key.text), 0);
  }
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
  const std::vector<QRectF> boxes = node_boxes();
  const auto found = std::ranges::find_if(
      boxes, [&](const QRectF& box) { return box.contains(event->position()); });
  const int node = found == boxes.end() ? -1 : static_cast<int>(found - boxes.begin());
  if (std::exchange(hovered_, node) == node) return;
  QToolTip::showText(event->globalPosition().toPoint(),
                     node < 0 ? QString() : tip_text(diagram_.nodes[node].help), this);
  update();
}

void DiagramView::leaveEvent(QEvent* /*event*/) {
  hovered_ = -1;
  update();
}

}  // namespace gaitsmith
