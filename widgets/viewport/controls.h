// The small controls under and on the 3D view.
#pragma once

#include <QIcon>
#include <QKeySequence>
#include <QWidget>

class QToolButton;

namespace gaitsmith {

// resources/icons/NAME.svg, in the colour of the theme's text.
QIcon themed_icon(const QString& name);

// One whose keys work anywhere in the owner's window, and are named in its tooltip.
QAction* add_view_action(QWidget& owner, const char* name, const QString& text,
                         const QKeySequence& keys = {});

// A flat button that is named after its action, with "_button" added.
QToolButton* button_for(QAction* action);

// A rounded panel that floats over the picture.
class FloatingCard : public QWidget {
 public:
  explicit FloatingCard(QWidget* parent = nullptr);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace gaitsmith
