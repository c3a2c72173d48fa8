// The dialogs of the Help menu.
#pragma once

class QWidget;

namespace gaitsmith {

// Lists the keys of every action in the window, and what the mouse does.
void show_shortcuts(QWidget* window);

void show_about(QWidget* window);

}  // namespace gaitsmith
