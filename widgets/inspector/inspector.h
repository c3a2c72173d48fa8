// The selected item: its parameters, which act at once, and how its training came out.
#pragma once

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace gaitsmith {

class Document;
class Facts;
class Notice;
class ParameterForm;

class Inspector : public QWidget {
 public:
  explicit Inspector(Document& document, QWidget* parent = nullptr);

  // Goes under the form, and shows or hides itself.
  void add_panel(QWidget* panel);

 private:
  void show_item();
  void apply(const QString& parameter);

  Document& document_;
  QVBoxLayout* panels_;
  QLabel *title_, *subtitle_;
  ParameterForm* form_;
  QWidget* training_;
  Notice* verdict_;
  Facts* measures_;
};

}  // namespace gaitsmith
