// The open project, its undo stack and the selection. Only the UI thread touches it; a worker takes
// a copy of the project.
#pragma once

#include <QObject>
#include <QString>
#include <functional>

#include "core/project/project.h"

class QUndoStack;

namespace gaitsmith {

class Document : public QObject {
  Q_OBJECT

 public:
  // Selects the first item.
  explicit Document(Project project, QObject* parent = nullptr);

  const Project& project() const { return project_; }
  QUndoStack& undo_stack() const { return *undo_stack_; }

  // Null if the project is empty. The pointer lasts until the next change.
  const Item* selected() const { return project_.find(selected_); }
  void select(int id);

  // Applies `change` to a copy of the project, as one undo step. Edits in a row with the same
  // `gesture` are one step, until end_gesture. If `change` throws Error, nothing changes, `refused`
  // is emitted, and the result is false.
  bool edit(const QString& label, const std::function<void(Project&)>& change,
            const QString& gesture = {});
  void end_gesture();

  // Starts afresh with another project.
  void replace(Project project);

 Q_SIGNALS:
  // The project or the selection differs.
  void changed();
  // Another project has taken this one's place, so ids and running jobs mean nothing any more.
  void replaced();
  void refused(const QString& message);

 private:
  class Change;

  Project project_;
  QUndoStack* undo_stack_;
  int selected_ = 0;
  int gestures_ended_ = 0;
};

}  // namespace gaitsmith
