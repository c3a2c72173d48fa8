// A plot or a diagram as a picture or a file.
#pragma once

#include <QFont>
#include <QSize>
#include <QString>
#include <functional>

#include "core/base/table.h"

class QAction;
class QPainter;
class QWidget;

namespace gaitsmith {

struct Figure {
  QString title;
  QSize size;
  QFont font;
  std::function<void(QPainter&)> paint;  // all of it, with its background
  Table table;                           // in shown units, which the headings name
};

// As PNG, SVG or CSV, by the path's ending. Throws Error.
void save_figure(const QString& path, const Figure& figure);

// Asks for a file with the ending of `name`, and calls `save`. If that throws Error, it says so.
void ask_and_save(QWidget* owner, const QString& title, const QString& name,
                  std::function<void(const QString& path)> save);

// Copy, and Save as each format. The figure is taken when one is chosen, since a running plot moves
// on while the user types the name.
QList<QAction*> figure_actions(QWidget* owner, const std::function<Figure()>& take);

}  // namespace gaitsmith
