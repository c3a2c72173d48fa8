// Under the inspector's form: whether the robot walks on the selected recording, and its binding.
#pragma once

#include <QWidget>

namespace gaitsmith {

class Document;
class Notice;
class RecordedGait;

// It is hidden unless a recording is selected.
class BindingPanel : public QWidget {
 public:
  explicit BindingPanel(Document& document, QWidget* parent = nullptr);

 private:
  const RecordedGait* recording() const;
  void show_binding();
  void edit_binding();

  Document& document_;
  Notice* state_;
};

}  // namespace gaitsmith
