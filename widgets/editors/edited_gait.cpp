#include "widgets/editors/edited_gait.h"

#include <QUndoStack>
#include <algorithm>

#include "core/base/error.h"
#include "core/gait/presets.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/theme/joint_names.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

EditedGait& EditedGait::of(Document& document) {
  auto* found = document.findChild<EditedGait*>({}, Qt::FindDirectChildrenOnly);
  return found ? *found : *new EditedGait(document);
}

EditedGait::EditedGait(Document& document) : QObject(&document), document_(document) {
  connect(&document, &Document::changed, this, &EditedGait::follow_document);
  follow_document();
}

void EditedGait::follow_document() {
  // After another's change, such as a training's result, the last undo step is not ours to cancel.
  adjusting_ = false;
  const Project& project = document_.project();
  const Item* item = document_.selected();
  if (item && !item->controller->as<DesignedGait>()) item = project.target_of(*item);
  auto designed = std::dynamic_pointer_cast<const DesignedGait>(item ? item->controller : nullptr);
  const int id = designed ? item->id : 0;
  if (id != item_ || robot_ != project.robot) highlight(-1);
  item_ = id;
  robot_ = project.robot;
  if (std::exchange(controller_, designed) != designed && designed) {
    parameters_ = designed->parameters();
    report_ = check_gait(*robot_, gait());
    for (Problem& problem : report_.problems) {
      problem.text = with_readable_joints(qt_text(problem.text), *robot_).toStdString();
    }
  }
  Q_EMIT changed();
}

std::optional<double> EditedGait::phase_in(const Player& player) const {
  if (!exists() || player.controller() != controller_) return std::nullopt;
  return player.frame()->state[index_of(controller_->shape().states, "phase")];
}

void EditedGait::adjust(const QString& label, const Values& values) {
  if (!exists()) return;
  Parameters edited = parameters_;
  for (const auto& [name, value] : values) {
    const Parameter& range = edited.at(name);
    edited.set(name, std::clamp(value, range.minimum, range.maximum));
  }
  commit(label, edit_gait(*robot_, gait(), edited));
}

void EditedGait::load_preset(const std::string& pattern) {
  try {
    commit(tr("Use the %1 preset").arg(qt_text(pattern)), preset_gait(*robot_, pattern));
  } catch (const Error& error) {
    Q_EMIT document_.refused(error.what());
  }
  finish();
  Q_EMIT changed();
}

void EditedGait::commit(const QString& label, const Gait& next) {
  if (next == gait()) return;
  const auto change = [&](Project& project) {
    project.update(item_, std::make_shared<DesignedGait>(robot_, next));
  };
  if (document_.edit(label, change, "gait editor")) adjusting_ = true;
}

void EditedGait::finish() {
  if (std::exchange(adjusting_, false)) document_.end_gesture();
}

void EditedGait::cancel() {
  if (!std::exchange(adjusting_, false)) return;
  document_.undo_stack().undo();
}

void EditedGait::highlight(int leg) {
  if (std::exchange(highlighted_, leg) != leg) Q_EMIT highlighted(leg);
}

}  // namespace gaitsmith
