// The workspaces under the 3D view, one at a time, and the switch between them.
#pragma once

#include <QStackedWidget>

class QAction;
class QActionGroup;

namespace gaitsmith {

class Workspaces : public QStackedWidget {
 public:
  explicit Workspaces(QWidget* parent = nullptr);

  // Returns the action that shows it, with the next of Ctrl+1, Ctrl+2, ...
  QAction* add(const QString& title, const QString& help, QWidget* workspace);
  QList<QAction*> choices() const;
  // One button for each; the caller places it.
  QWidget* make_switch() const;

 private:
  QActionGroup* choices_;
};

}  // namespace gaitsmith
