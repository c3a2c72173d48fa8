// What to train, on what, and how.
#pragma once

#include <QWidget>
#include <map>

#include "core/project/project.h"

class QDoubleSpinBox;
class QLabel;

namespace gaitsmith {

class ChoiceBox;
class Document;
class ParameterForm;

// A row with the family, the target or the start, the goal and the seed. It follows the selection:
// a gait becomes the target, and a trained controller brings back all that it was trained with.
class TrainingForm : public QWidget {
  Q_OBJECT

 public:
  // The owner finds a place for `options`.
  TrainingForm(Document& document, ParameterForm& options, QWidget* parent = nullptr);

  const Trainer& trainer() const;
  // Null if the family needs none, or the project has none.
  const Item* target() const;
  // What the training goes on from; null if it starts afresh.
  ControllerPtr start() const;
  const Parameters& options() const;
  std::uint32_t seed() const;

  // Sets all up to train further on a trained item, to its trainer's usual goal.
  void go_on_from(const Item& item);

 Q_SIGNALS:
  // The user has chosen another family or target.
  void chosen();

 private:
  void follow_document();
  void take_from(const Item& item);
  void show_family();
  void list_starts();
  void show_options();

  Document& document_;
  ParameterForm& options_form_;
  ChoiceBox* family_;
  QLabel* target_label_;
  ChoiceBox* target_;
  QLabel* start_label_;
  ChoiceBox* start_;
  QLabel* goal_label_;
  ChoiceBox* goal_;
  QDoubleSpinBox* seed_;
  std::map<std::string, Parameters> options_;  // of each family
  RobotPtr robot_;                             // for which the family was chosen
  int followed_ = 0;                           // the selection, when it was last seen
};

// "Matsuoka CPG"
QString family_label(const std::string& kind);

}  // namespace gaitsmith
