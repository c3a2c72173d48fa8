#include "widgets/document/document.h"

#include <QUndoStack>
#include <algorithm>
#include <utility>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

constexpr int most_undo_steps = 500;

int first_id(const Project& project) { return project.items.empty() ? 0 : project.items[0].id; }

// `selected` if it is still there, or else the item that has taken its place in the list.
int selection_after(const Project& before, const Project& after, int selected) {
  if (after.find(selected)) return selected;
  if (after.items.empty()) return 0;
  const auto place = std::ranges::find(before.items, selected, &Item::id) - before.items.begin();
  return after.items[std::min(place, std::ssize(after.items) - 1)].id;
}

}  // namespace

// Holds the state that the document is not in, so that undo and redo are the same exchange.
class Document::Change : public QUndoCommand {
 public:
  Change(Document& document, const QString& label, Project project, QString gesture)
      : QUndoCommand(QString(label).replace('&', "&&")),  // a menu shows it
        document_(document),
        project_(std::move(project)),
        selected_(selection_after(document.project_, project_, document.selected_)),
        gesture_(std::move(gesture)),
        gestures_ended_(document.gestures_ended_) {}

  void undo() override {
    document_.end_gesture();
    exchange();
  }
  void redo() override { exchange(); }
  int id() const override { return gesture_.isEmpty() ? -1 : 1; }

  bool mergeWith(const QUndoCommand* command) override {
    const auto& later = static_cast<const Change&>(*command);
    return later.gesture_ == gesture_ && later.gestures_ended_ == gestures_ended_;
  }

 private:
  void exchange() {
    // A running job may hold the id of an item that is undone.
    project_.next_id = std::max(project_.next_id, document_.project_.next_id);
    std::swap(project_, document_.project_);
    std::swap(selected_, document_.selected_);
    Q_EMIT document_.changed();
  }

  Document& document_;
  Project project_;
  int selected_;
  QString gesture_;
  int gestures_ended_;
};

Document::Document(Project project, QObject* parent)
    : QObject(parent),
      project_(std::move(project)),
      undo_stack_(new QUndoStack(this)),
      selected_(first_id(project_)) {
  undo_stack_->setUndoLimit(most_undo_steps);
}

void Document::select(int id) {
  if (id == selected_ || !project_.find(id)) return;
  end_gesture();
  selected_ = id;
  Q_EMIT changed();
}

bool Document::edit(const QString& label, const std::function<void(Project&)>& change,
                    const QString& gesture) {
  Project edited = project_;
  try {
    change(edited);
  } catch (const Error& error) {
    Q_EMIT refused(error.what());
    return false;
  }
  undo_stack_->push(new Change(*this, label, std::move(edited), gesture));
  return true;
}

void Document::end_gesture() { ++gestures_ended_; }

void Document::replace(Project project) {
  project_ = std::move(project);
  selected_ = first_id(project_);
  undo_stack_->clear();
  Q_EMIT replaced();
  Q_EMIT changed();
}

}  // namespace gaitsmith
