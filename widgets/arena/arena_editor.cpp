#include "widgets/arena/arena_editor.h"

#include <QUndoStack>
#include <algorithm>
#include <cmath>

#include "core/simulation/arena_scenes.h"
#include "widgets/document/document.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

GroundPose within_limits(const GroundPose& pose) {
  return {std::clamp(pose.x, -Arena::farthest, Arena::farthest),
          std::clamp(pose.y, -Arena::farthest, Arena::farthest),
          std::remainder(pose.heading, 2 * pi)};
}

ArenaObject within_limits(ArenaObject object) {
  object.pose = within_limits(object.pose);
  if (!object.is_solid()) return object;
  for (double* size : {&object.length, &object.width}) {
    *size = std::clamp(*size, Arena::thinnest, Arena::longest);
  }
  return object;
}

}  // namespace

ArenaEditor& ArenaEditor::of(Document& document) {
  auto* found = document.findChild<ArenaEditor*>({}, Qt::FindDirectChildrenOnly);
  return found ? *found : *new ArenaEditor(document);
}

ArenaEditor::ArenaEditor(Document& document) : QObject(&document), document_(document) {
  connect(&document, &Document::changed, this, &ArenaEditor::follow_document);
  connect(&document, &Document::replaced, this, [this] {
    selection_ = nothing;
    follow_document();
    Q_EMIT replaced();
  });
  follow_document();
}

bool ArenaEditor::exists() const { return arena_ != empty_; }

void ArenaEditor::follow_document() {
  // After another's change, such as a training's result, the last undo step is not ours to cancel.
  adjusting_ = false;
  const Project& project = document_.project();
  if (std::exchange(robot_, project.robot) != project.robot) {
    empty_ = std::make_shared<Arena>(*robot_);
    scale_ = arena_scale(*robot_);
  }
  const ArenaPtr& next = project.arena ? project.arena : empty_;
  if (std::exchange(arena_, next) == next) return;
  if (selection_ != start && !selected()) selection_ = nothing;
  Q_EMIT changed();
}

void ArenaEditor::select(int id) {
  if (std::exchange(selection_, id) != id) Q_EMIT changed();
}

bool ArenaEditor::edit(const QString& label, const std::function<void(Arena&)>& change) {
  const auto apply = [&](Project& project) {
    auto next = std::make_shared<Arena>(*arena_);
    change(*next);
    project.arena = std::move(next);
  };
  if (!document_.edit(label, apply, "arena editor")) return false;
  return adjusting_ = true;
}

bool ArenaEditor::add(const ArenaObject& object) {
  int id = nothing;
  const bool added = edit(tr("Add a %1").arg(qt_text(name_of(object.kind))),
                          [&](Arena& arena) { id = arena.add(within_limits(object)); });
  select(id);
  return added;
}

void ArenaEditor::change(const QString& verb, const ArenaObject& object) {
  const ArenaObject next = within_limits(object);
  const ArenaObject* old = arena_->find(object.id);
  if (!old || *old == next) return;
  edit(tr("%1 the %2").arg(verb, qt_text(name_of(object.kind))),
       [&](Arena& arena) { arena.update(next.id, object_parameters(next)); });
}

void ArenaEditor::move_start(const GroundPose& start) {
  if (within_limits(start) == arena_->start) return;
  edit(tr("Move the start"), [&](Arena& arena) { arena.start = within_limits(start); });
}

void ArenaEditor::change_sensors(const Parameters& sensors) {
  edit(tr("Change the sensors"), [&](Arena& arena) { arena.sensors = sensors; });
}

void ArenaEditor::finish() {
  adjusting_ = false;
  document_.end_gesture();
}

void ArenaEditor::cancel() {
  if (adjusting_) document_.undo_stack().undo();
  finish();
}

void ArenaEditor::remove_selected() {
  if (!selected()) return;
  finish();
  edit(tr("Delete the %1").arg(qt_text(name_of(selected()->kind))),
       [&](Arena& arena) { arena.remove(selection_); });
  finish();
}

void ArenaEditor::load(const std::optional<Arena>& scene) {
  select(nothing);
  document_.edit(scene ? tr("Load a scene") : tr("Remove the arena"), [&](Project& project) {
    project.arena =
        scene ? std::make_shared<Arena>(with_sensors_of(arena_.get(), *scene)) : nullptr;
  });
  Q_EMIT replaced();
}

}  // namespace gaitsmith
