// How much rough ground and how hard a push the selected item can take.
#pragma once

#include <QWidget>

namespace gaitsmith {

class Document;

class RobustnessPage : public QWidget {
 public:
  explicit RobustnessPage(Document& document);
};

}  // namespace gaitsmith
