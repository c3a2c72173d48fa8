#include "widgets/inspector/inspector.h"

#include <QScrollArea>
#include <QVBoxLayout>

#include "widgets/document/document.h"
#include "widgets/inspector/item_status.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

Inspector::Inspector(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      panels_(new QVBoxLayout),
      title_(title_label()),
      subtitle_(hint_label()),
      form_(new ParameterForm),
      training_(new QWidget),
      verdict_(new Notice),
      measures_(new Facts) {
  setObjectName("inspector");
  verdict_->setObjectName("training_verdict");
  auto* training = new QVBoxLayout(training_);
  training->setContentsMargins({});
  training->addWidget(heading_label("Training"));
  training->addWidget(verdict_);
  training->addWidget(measures_);
  panels_->setSpacing(14);
  panels_->addWidget(form_);
  panels_->addWidget(training_);

  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(12, 12, 12, 12);
  column->setSpacing(2);
  column->addWidget(title_);
  column->addWidget(subtitle_);
  column->addSpacing(10);
  column->addLayout(panels_);
  column->addStretch(1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(scrolling(content));

  connect(&document, &Document::changed, this, &Inspector::show_item);
  connect(form_, &ParameterForm::edited, this, &Inspector::apply);
  connect(form_, &ParameterForm::gesture_ended, &document, &Document::end_gesture);
  show_item();
}

void Inspector::add_panel(QWidget* panel) { panels_->addWidget(panel); }

void Inspector::show_item() {
  const Item* item = document_.selected();
  title_->setText(item ? qt_text(item->name) : "Nothing to show");
  form_->set_parameters(item ? item->controller->parameters() : Parameters());
  form_->setVisible(!form_->parameters().empty());
  training_->setVisible(item && item->training);
  if (!item) {
    subtitle_->setText("Add a gait with the + beside Gaits, or import a recording.");
    return;
  }
  const ItemStatus status = status_of(document_.project(), *item);
  const Item* target = document_.project().target_of(*item);
  subtitle_->setText(status.family + (target ? ", learned from " + qt_text(target->name) : ""));
  if (!item->training) return;
  verdict_->say(status.explanation, status.tone);
  Facts::List facts;
  for (const Measure& measure : item->training->summary.measures) {
    facts.push_back(Facts::fact_of(measure));
  }
  facts.emplace_back("Seed", QString::number(item->training->seed));
  measures_->show_facts(facts);
}

void Inspector::apply(const QString& parameter) {
  const Item item = *document_.selected();
  const Parameters& edited = form_->parameters();
  const bool accepted = document_.edit(
      "Change " + qt_text(edited.at(parameter.toStdString()).label).toLower(),
      [&](Project& project) { project.update(item.id, item.controller->with(edited)); }, parameter);
  if (!accepted) show_item();
}

}  // namespace gaitsmith
