// A drawing of nodes in columns, with wires that run from left to right.
#pragma once

#include <QColor>
#include <QString>
#include <vector>

namespace gaitsmith {

// Colours that are not valid stand for the palette's neutral ones.
struct Diagram {
  struct Node {
    int column = 0;
    QString text;
    QString help;
    QColor colour;
    double strength = 0;  // 0 to 1: how much of its colour fills it
    bool faint = false;
    double middle = 0, height = 0;  // shares of the drawing's height; without them, evenly spaced
  };
  struct Wire {
    int from = 0;
    int to = 0;
    double pin = 0.5;  // where it meets `to`, from the top
    QColor colour;
    double width = 1;
    bool faint = false;
    QString label;  // shown while either end is under the mouse, or always if `labelled`
    bool labelled = false;
  };
  struct Key {
    QString text;
    QColor colour;
    bool faint = false;
  };

  std::vector<QString> columns;  // their headings
  std::vector<Node> nodes;       // each column's from the top
  std::vector<Wire> wires;
  std::vector<Key> legend;
};

}  // namespace gaitsmith
