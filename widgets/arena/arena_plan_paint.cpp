#include <QPainter>
#include <QPicture>
#include <algorithm>
#include <cmath>

#include "core/robot/stance.h"
#include "core/simulation/arena_sensors.h"
#include "widgets/arena/arena_colours.h"
#include "widgets/arena/arena_editor.h"
#include "widgets/arena/arena_plan.h"
#include "widgets/document/player.h"
#include "widgets/editors/axes.h"
#include "widgets/plots/figure.h"
#include "widgets/plots/scale.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double grid_pixels = 28;  // at least, between two lines
constexpr double recent = 3;        // s; longer than a collision is shown

QPointF flat(const Vector3& point) { return {point[0], point[1]}; }

QColor faded(QColor colour, float opacity) {
  colour.setAlphaF(opacity);
  return colour;
}

double grid_step(double pixel) {
  return round_ticks({}, {0, 10 * grid_pixels * pixel}, 10)[1].value;
}

void paint_lamp(QPainter& painter, QPointF centre, const QColor& outline) {
  QRadialGradient glow(centre, 26);
  glow.setStops({{0, faded(lamp_colour(), 0.55F)}, {1, faded(lamp_colour(), 0)}});
  painter.setPen(Qt::NoPen);
  painter.setBrush(glow);
  painter.drawEllipse(centre, 26, 26);
  painter.setPen(QPen(lamp_colour().darker(115), 1.5, Qt::SolidLine, Qt::RoundCap));
  for (int ray = 0; ray < 8; ++ray) {
    const QPointF way(std::cos(ray * pi / 4), std::sin(ray * pi / 4));
    painter.drawLine(centre + 9 * way, centre + 12 * way);
  }
  painter.setPen(QPen(outline, 1.5));
  painter.setBrush(lamp_colour());
  painter.drawEllipse(centre, 6, 6);
}

void paint_rays(QPainter& painter, const QTransform& view, const ArenaReading& reading) {
  const auto line = [&](const SensorRay& ray) {
    return view.map(QLineF(flat(ray.from), flat(ray.to)));
  };
  for (const std::optional<SensorRay>& beam : reading.beams) {
    if (!beam) continue;
    painter.setPen(QPen(faded(lamp_colour(), 0.8F), 1, beam->hit ? Qt::DotLine : Qt::SolidLine));
    painter.drawLine(line(*beam));
  }
  for (int sensor = 0; sensor < std::ssize(reading.cones); ++sensor) {
    for (const SensorRay& ray : reading.cones[sensor]) {
      painter.setPen(QPen(faded(infrared_colour(sensor), ray.hit ? 1 : 0.4F), 1));
      painter.drawLine(line(ray));
      painter.setBrush(infrared_colour(sensor));
      if (ray.hit) painter.drawEllipse(line(ray).p2(), 1.5, 1.5);
    }
  }
}

}  // namespace

void ArenaPlan::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paint_all(painter);
  painter.setClipRect(picture());
  paint_handles(painter);
}

void ArenaPlan::paint_all(QPainter& painter) const {
  painter.fillRect(rect(), palette().base());
  painter.setFont(font());
  paint_grid(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  const std::optional<Collision> collision =
      shown_collision(player_.frames(player_.cursor() - recent, player_.frame()->time));
  paint_trail(painter);
  paint_objects(painter, collision ? collision->object : ArenaEditor::nothing);
  paint_robot(painter);
  if (collision) draw_problem_mark(painter, view().map(flat(collision->point)));
  paint_caption(painter, collision.has_value());
}

void ArenaPlan::paint_grid(QPainter& painter) const {
  const QTransform to_pixels = view();
  const QRectF seen = to_pixels.inverted().mapRect(picture());
  const double step = grid_step(pixel());
  painter.setPen(ink(*this, 0.07));
  for (auto line = std::lround(seen.left() / step); line <= std::lround(seen.right() / step);
       ++line) {
    const double x = step * static_cast<double>(line);
    painter.drawLine(to_pixels.map(QLineF(x, seen.top(), x, seen.bottom())));
  }
  for (auto line = std::lround(seen.top() / step); line <= std::lround(seen.bottom() / step);
       ++line) {
    const double y = step * static_cast<double>(line);
    painter.drawLine(to_pixels.map(QLineF(seen.left(), y, seen.right(), y)));
  }
}

void ArenaPlan::paint_objects(QPainter& painter, int touched) const {
  const QTransform to_pixels = view();
  const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
  for (const ArenaObject& object : editor_.arena().objects) {
    if (!object.is_solid()) continue;
    const bool chosen = object.id == editor_.selection();
    const QColor plain = ink(*this, object.kind == Kind::wall ? 0.5 : 0.3);
    painter.setBrush(object.id == touched ? problem_colour()
                     : chosen             ? mixed(plain, accent, 0.4)
                                          : plain);
    painter.setPen(QPen(chosen ? accent : ink(*this, 0.6), chosen ? 1.5 : 1));
    const QRectF outline(-object.length / 2, -object.width / 2, object.length, object.width);
    const QTransform frame = frame_of(object.pose) * to_pixels;
    object.is_square() ? painter.drawPolygon(frame.map(QPolygonF(outline)))
                       : painter.drawEllipse(frame.mapRect(outline));
  }
  for (const ArenaObject& object : editor_.arena().objects) {
    if (object.is_solid()) continue;
    paint_lamp(painter, to_pixels.map(place_of(object.pose)),
               object.id == editor_.selection() ? accent : lamp_colour().darker(140));
  }
}

void ArenaPlan::paint_trail(QPainter& painter) const {
  const QTransform to_pixels = view();
  const double size = std::max(4.0, 0.07 * editor_.scale() / pixel());
  const bool chosen = editor_.selection() == ArenaEditor::start;
  painter.setPen(
      QPen(chosen ? palette().color(QPalette::Active, QPalette::Highlight) : ink(*this, 0.5), 1.2));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolygon((QTransform::fromScale(size * pixel(), size * pixel()) *
                       frame_of(editor_.arena().start) * to_pixels)
                          .map(QPolygonF({{1.5, 0}, {-1, 1}, {-0.4, 0}, {-1, -1}})));

  // Line by line, since a long smooth polyline is slow to draw.
  QList<QLineF> lines;
  std::optional<QPointF> last;
  for (const ArenaTrail::Mark& mark : trail_.path()) {
    if (mark.time > player_.cursor()) break;
    const QPointF next = to_pixels.map(mark.place);
    if (last && (next - *last).manhattanLength() < 3) continue;
    if (last) lines.emplace_back(*last, next);
    last = next;
  }
  painter.setPen(QPen(good_colour(), 1));
  painter.drawLines(lines);
  painter.setPen(QPen(problem_colour(), 1.5));
  for (const ArenaTrail::Mark& mark : trail_.collisions()) {
    if (mark.time > player_.cursor()) break;
    const QPointF at = to_pixels.map(mark.place);
    for (const QPointF arm : {QPointF(4, 4), QPointF(4, -4)}) painter.drawLine(at - arm, at + arm);
  }
}

void ArenaPlan::paint_robot(QPainter& painter) const {
  const QTransform to_pixels = view();
  const QTransform body = frame_of(robot_pose()) * to_pixels;
  const Robot& robot = editor_.robot();
  const FramePtr frame = player_.frame();
  const bool here = player_.world().arena != nullptr;
  if (here && frame->sensed) paint_rays(painter, to_pixels, *frame->sensed);

  const std::vector<Vector3> standing = here ? std::vector<Vector3>() : standing_stance(robot).feet;
  QPolygonF hips;
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    hips << flat(robot.legs[leg].hip());
    painter.setPen(QPen(ink(*this, 0.85), std::clamp(0.02 * editor_.scale() / pixel(), 1.2, 6.0),
                        Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(
        body.map(hips.back()),
        here ? to_pixels.map(flat(frame->body.feet[leg].position)) : body.map(flat(standing[leg])));
  }
  const QRectF box = hips.boundingRect();
  const QPointF nose(box.right() + box.width() / 4, box.center().y());
  painter.setPen(QPen(ink(*this, 0.85), 1));
  painter.setBrush(palette().color(QPalette::Active, QPalette::Highlight));
  painter.drawPolygon(body.map(
      QPolygonF({box.topLeft(), box.topRight(), nose, box.bottomRight(), box.bottomLeft()})));

  // A robot that has walked out of sight is a dot on the edge.
  const QPointF middle = body.map(QPointF());
  const QRectF area = picture().adjusted(5, 5, -5, -5);
  if (picture().contains(middle)) return;
  painter.drawEllipse(QPointF(std::clamp(middle.x(), area.left(), area.right()),
                              std::clamp(middle.y(), area.top(), area.bottom())),
                      4, 4);
}

void ArenaPlan::paint_handles(QPainter& painter) const {
  painter.setPen(QPen(palette().color(QPalette::Active, QPalette::Highlight), 1.5));
  painter.setBrush(palette().base());
  for (const auto& [object, handle] : selection_grips()) {
    const QTransform frame = frame_of(object.pose) * view();
    const QPointF at = frame.map(handle.local);
    if (handle.turns()) {
      painter.drawLine(frame.map(QPointF(object.length / 2, 0)), at);
      painter.drawEllipse(at, 4, 4);
    } else {
      painter.drawRect(QRectF(at - QPointF(3, 3), QSizeF(6, 6)));
    }
  }
}

QString ArenaPlan::status() const {
  if (tool_) return tr("Click or drag to place a %1.").arg(qt_text(name_of(*tool_)));
  if (!editor_.exists()) return tr("Choose a scene, or add an object.");
  const ArenaMeasures now = trail_.measures_at(player_.cursor());
  QStringList parts{now.collisions == 0   ? tr("No collision")
                    : now.collisions == 1 ? tr("1 collision")
                                          : tr("%1 collisions").arg(now.collisions)};
  if (now.at_lamp) {
    parts << tr("stopped at the lamp");
  } else if (now.stuck_for && player_.controller()) {
    parts << tr("stuck for %1 s").arg(*now.stuck_for, 0, 'f', 0);
  } else if (now.lamp_distance) {
    parts << tr("lamp at %1 m").arg(*now.lamp_distance, 0, 'f', 1);
  }
  return parts.join(", ");
}

void ArenaPlan::paint_caption(QPainter& painter, bool colliding) const {
  const QRectF band(picture().bottomLeft(), QPointF(width(), height()));
  const QRectF line = band.adjusted(6, 0, -6, 0);
  painter.fillRect(band, colliding ? problem_colour() : palette().color(QPalette::Window));
  painter.setPen(colliding ? Qt::white : palette().color(QPalette::Text));
  QRectF written;
  painter.drawText(line, Qt::AlignVCenter, status(), &written);
  const QString grid = tr("Grid %1 m").arg(grid_step(pixel()));
  if (written.width() + fontMetrics().horizontalAdvance(grid) + 12 > line.width()) return;
  if (!colliding) painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, grid);
}

Figure ArenaPlan::figure() const {
  QPicture drawing;
  QPainter painter(&drawing);
  paint_all(painter);
  painter.end();
  Table table{{{"Time (s)"}, {"x (mm)"}, {"y (mm)"}}};
  const double millimetres = names_of(Unit::metre).scale;
  for (const ArenaTrail::Mark& mark : trail_.path()) {
    table.columns[0].values.push_back(mark.time);
    table.columns[1].values.push_back(mark.place.x() * millimetres);
    table.columns[2].values.push_back(mark.place.y() * millimetres);
  }
  return {tr("Arena"), size(), font(), [drawing](QPainter& to) { to.drawPicture(0, 0, drawing); },
          table};
}

}  // namespace gaitsmith
