#include "widgets/arena/arena_plan.h"

#include <QMenu>
#include <QMouseEvent>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "widgets/arena/arena_editor.h"
#include "widgets/document/player.h"
#include "widgets/plots/figure.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using Role = PlanHandle::Role;

// In metres, for the hexapod.
constexpr double robot_radius = 0.2;
constexpr double knob_distance = 0.42;
constexpr double margin = 0.15;
constexpr double farthest_followed = 3;  // beyond the objects
constexpr double nudge = 0.02;

constexpr double grip_pixels = 6;
constexpr double lamp_pixels = 11;
constexpr double zoom_per_notch = 1.2;

QRectF around(QPointF place, double reach) {
  return {place - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)};
}

QRectF outline_of(const ArenaObject& object) {
  return {-object.length / 2, -object.width / 2, object.length, object.width};
}

double apart(QPointF one, QPointF other) { return QLineF(one, other).length(); }

}  // namespace

ArenaPlan::ArenaPlan(ArenaEditor& editor, Player& player)
    : editor_(editor), player_(player), trail_(player) {
  setObjectName("arena_plan");
  setAccessibleName(tr("Plan of the arena"));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&editor, &ArenaEditor::changed, this, &ArenaPlan::keep_in_view);
  connect(&editor, &ArenaEditor::replaced, this, [this] {
    drag_.reset();
    fit();
  });
  connect(&player, &Player::moved, this, &ArenaPlan::keep_in_view);
  addActions(figure_actions(this, [this] { return figure(); }));
  fit();
}

void ArenaPlan::set_tool(std::optional<Kind> tool) {
  tool_ = tool;
  setCursor(tool ? Qt::CrossCursor : Qt::ArrowCursor);
  update();
  Q_EMIT tool_changed();
}

void ArenaPlan::fit() {
  fitting_ = true;
  shown_ = {};
  keep_in_view();
}

void ArenaPlan::keep_in_view() {
  update();
  if (!fitting_ || drag_) return;
  const double scale = editor_.scale();
  const Arena& arena = editor_.arena();
  QRectF all = around(place_of(arena.start), (arena.objects.empty() ? 1.5 : knob_distance) * scale);
  for (const ArenaObject& object : arena.objects) {
    all |= frame_of(object.pose)
               .mapRect(object.is_solid() ? outline_of(object) : around({}, 2 * margin * scale));
  }
  const double far = farthest_followed * scale;
  const QRectF robot = around(place_of(robot_pose()), robot_radius * scale);
  if (all.adjusted(-far, -far, far, far).contains(robot)) all |= robot;
  // What is in sight already must not move.
  if (!shown_.isNull() && isVisible() && view().inverted().mapRect(picture()).contains(all)) return;
  shown_ |= all.adjusted(-margin * scale, -margin * scale, margin * scale, margin * scale);
}

QRectF ArenaPlan::picture() const { return rect().adjusted(0, 0, 0, -fontMetrics().height() - 6); }

QTransform ArenaPlan::view() const {
  const QRectF area = picture();
  const double zoom = std::min(area.width() / shown_.width(), area.height() / shown_.height());
  return QTransform::fromTranslate(area.center().x(), area.center().y())
      .scale(zoom, -zoom)
      .translate(-shown_.center().x(), -shown_.center().y());
}

// On open ground the robot may be anywhere, so the plan shows where it would start.
GroundPose ArenaPlan::robot_pose() const {
  if (!player_.world().arena) return editor_.arena().start;
  const Placement& body = player_.frame()->body.placement;
  return {body.position[0], body.position[1], body.rotation[2]};
}

std::vector<ArenaPlan::Grip> ArenaPlan::selection_grips() const {
  if (editor_.selection() == ArenaEditor::start) {
    return {{{.pose = editor_.arena().start, .id = ArenaEditor::start},
             {Role::knob, {knob_distance * editor_.scale(), 0}}}};
  }
  std::vector<Grip> grips;
  if (const ArenaObject* object = editor_.selected()) {
    for (const PlanHandle& handle : handles_of(*object, pixel()))
      grips.emplace_back(*object, handle);
  }
  return grips;
}

std::optional<ArenaPlan::Grip> ArenaPlan::grip_at(QPointF pixel) const {
  const QPointF place = place_at(pixel);
  const double reach = grip_pixels * this->pixel();
  for (const Grip& grip : selection_grips()) {
    const double away = apart(frame_of(grip.object.pose).map(grip.handle.local), place);
    // The handles of a small object must leave its middle free.
    if (away <= reach && away < apart(place_of(grip.object.pose), place)) return grip;
  }
  const Arena& arena = editor_.arena();
  for (const ArenaObject& object : arena.objects | std::views::reverse) {
    if (!object.is_solid() && apart(place_of(object.pose), place) <= lamp_pixels * this->pixel()) {
      return Grip{object};
    }
  }
  for (const ArenaObject& object : arena.objects | std::views::reverse) {
    const QPointF local = frame_of(object.pose).inverted().map(place);
    const double room = reach * 2 / 3;
    if (object.is_square() ? outline_of(object).adjusted(-room, -room, room, room).contains(local)
                           : apart(local, {}) <= object.length / 2 + room) {
      return Grip{object};
    }
  }
  for (const GroundPose& pose : {robot_pose(), arena.start}) {
    if (apart(place_of(pose), place) <= std::max(reach, robot_radius * editor_.scale())) {
      return Grip{{.pose = pose, .id = ArenaEditor::start}};
    }
  }
  return std::nullopt;
}

// Returns the grip by which a drag goes on to draw it.
std::optional<ArenaPlan::Grip> ArenaPlan::add(Kind kind, QPointF place) {
  ArenaObject object = usual_object(kind, editor_.robot());
  object.pose = {place.x(), place.y()};
  if (!editor_.add(object)) return std::nullopt;
  object.id = editor_.selection();
  return Grip{
      object,
      {std::array{Role::end, Role::corner, Role::rim, Role::middle}.at(std::to_underlying(kind))}};
}

void ArenaPlan::apply(const PlanHandle& handle, const ArenaObject& object) {
  if (object.id == ArenaEditor::start) return editor_.move_start(object.pose);
  editor_.change(handle.role == Role::middle ? tr("Move")
                 : handle.turns()            ? tr("Turn")
                                             : tr("Resize"),
                 object);
}

void ArenaPlan::show_hand(QPointF pixel) {
  const std::optional<Grip> grip = drag_ ? drag_->grip : grip_at(pixel);
  const Qt::CursorShape shape = tool_                                       ? Qt::CrossCursor
                                : grip && grip->handle.role != Role::middle ? Qt::PointingHandCursor
                                : drag_                                     ? Qt::ClosedHandCursor
                                : grip                                      ? Qt::OpenHandCursor
                                                                            : Qt::ArrowCursor;
  if (cursor().shape() != shape) setCursor(shape);
}

void ArenaPlan::mousePressEvent(QMouseEvent* event) {
  if (drag_ || event->button() == Qt::RightButton) return;
  const QPointF place = place_at(event->position());
  editor_.finish();
  drag_ = {.pressed = event->position(), .shown = shown_};
  if (event->button() != Qt::LeftButton) return;
  if (tool_) {
    drag_->grip = add(*tool_, place);
    return set_tool({});
  }
  const std::optional<Grip> grip = drag_->grip = grip_at(event->position());
  if (grip) drag_->offset = frame_of(grip->object.pose).map(grip->handle.local) - place;
  editor_.select(grip ? grip->object.id : ArenaEditor::nothing);
  show_hand(event->position());
}

void ArenaPlan::mouseMoveEvent(QMouseEvent* event) {
  // A button that is let go in another window is never heard of.
  if (drag_ && !event->buttons()) mouseReleaseEvent(event);
  if (!drag_) return show_hand(event->position());
  const QPointF way = event->position() - drag_->pressed;
  drag_->moved = drag_->moved || way.manhattanLength() > grip_pixels / 2;
  if (!drag_->moved) return;
  if (const std::optional<Grip> grip = drag_->grip) {
    const QPointF to = place_at(event->position()) + drag_->offset;
    return apply(grip->handle,
                 dragged(grip->object, grip->handle, to, event->modifiers() & Qt::ShiftModifier));
  }
  fitting_ = false;
  shown_ = drag_->shown.translated(-way.x() * pixel(), way.y() * pixel());
  update();
}

void ArenaPlan::mouseReleaseEvent(QMouseEvent* event) {
  if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)) return;
  drag_.reset();
  editor_.finish();
  keep_in_view();
  show_hand(event->position());
}

void ArenaPlan::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (!tool_ && !grip_at(event->position())) return fit();
  if (!tool_) Q_EMIT opened();
  mousePressEvent(event);
}

void ArenaPlan::wheelEvent(QWheelEvent* event) {
  if (drag_) return;
  const QPointF about = place_at(event->position());
  const double size = std::max(shown_.width(), shown_.height());
  const double factor =
      std::clamp(size * std::pow(zoom_per_notch, -event->angleDelta().y() / 120.0),
                 editor_.scale() / 4, 4 * Arena::farthest) /
      size;
  shown_ = {about + (shown_.topLeft() - about) * factor, shown_.size() * factor};
  fitting_ = false;
  update();
}

// Here Delete means the object, and never the controller.
bool ArenaPlan::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride &&
      static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete)) {
    event->accept();
    return true;
  }
  return QWidget::event(event);
}

void ArenaPlan::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPointF way((key == Qt::Key_Right) - (key == Qt::Key_Left),
                    (key == Qt::Key_Up) - (key == Qt::Key_Down));
  if (key == Qt::Key_Escape) {
    drag_ ? editor_.cancel() : editor_.select(ArenaEditor::nothing);
    drag_.reset();
    set_tool({});
  } else if (event->matches(QKeySequence::Delete) || key == Qt::Key_Backspace) {
    editor_.remove_selected();
  } else if (const ArenaObject* object = editor_.selected(); object && !way.isNull()) {
    if (!event->isAutoRepeat()) editor_.finish();
    apply({}, dragged(*object, {}, place_of(object->pose) + way * nudge * editor_.scale(), false));
  } else {
    QWidget::keyPressEvent(event);
  }
}

void ArenaPlan::contextMenuEvent(QContextMenuEvent* event) {
  if (drag_) return;
  if (event->reason() == QContextMenuEvent::Mouse) {
    const std::optional<Grip> grip = grip_at(event->pos());
    editor_.select(grip ? grip->object.id : ArenaEditor::nothing);
  }
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const std::string& name : object_kinds()) {
    menu->addAction(tr("Add a %1 here").arg(qt_text(name)), this,
                    [this, name, place = place_at(event->pos())] {
                      editor_.finish();
                      add(object_kind(name), place);
                      editor_.finish();
                    });
  }
  menu->addAction(tr("Delete"), &editor_, &ArenaEditor::remove_selected)
      ->setEnabled(editor_.selected());
  menu->addSeparator();
  menu->addAction(tr("Show everything"), this, &ArenaPlan::fit);
  menu->addActions(actions());
  menu->popup(event->globalPos());
}

}  // namespace gaitsmith
