#include "widgets/train/training_form.h"

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <algorithm>

#include "core/controllers/capabilities.h"
#include "core/controllers/family.h"
#include "widgets/document/document.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr const char* goal_option = "until";  // a trainer that has it shows it in the row

// A robot that cannot keep a tripod down has to balance, which only physics can teach it.
const Trainer& first_trainer_for(const Robot& robot) {
  const auto found = std::ranges::find(trainers(), robot.legs.size() < 6, &Trainer::in_physics);
  return found == trainers().end() ? trainers().front() : *found;
}

}  // namespace

QString family_label(const std::string& kind) { return qt_text(find_family(kind)->label); }

TrainingForm::TrainingForm(Document& document, ParameterForm& options, QWidget* parent)
    : QWidget(parent),
      document_(document),
      options_form_(options),
      family_(new ChoiceBox("train_family", tr("The family of controller to train"), 12)),
      target_label_(new QLabel(tr("learns"))),
      target_(new ChoiceBox("train_target", tr("The gait or recording to learn"))),
      start_label_(new QLabel(tr("from"))),
      start_(new ChoiceBox(
          "train_start",
          tr("The gait or controller to start from. Default leaves that to the method."))),
      goal_label_(new QLabel(tr("until"))),
      goal_(new ChoiceBox("train_goal", tr("When the training ends"))),
      seed_(new QDoubleSpinBox) {
  for (const Trainer& trainer : trainers()) {
    family_->addItem(family_label(trainer.kind), qt_text(trainer.kind));
    family_->setItemData(family_->count() - 1, tip_text(qt_text(trainer.help)), Qt::ToolTipRole);
    options_[trainer.kind] = trainer.options;
  }
  family_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  // A QSpinBox would not hold every seed.
  seed_->setObjectName("train_seed");
  seed_->setLocale(QLocale::c());
  seed_->setDecimals(0);
  seed_->setRange(0, std::numeric_limits<std::uint32_t>::max());
  seed_->setValue(TrainingRequest().seed);
  seed_->setFixedWidth(fontMetrics().horizontalAdvance("00000") + 26);
  seed_->setToolTip(tip_text(tr("The same seed and options give the same controller.")));
  auto* seed_label = new QLabel(tr("Seed"));
  seed_label->setBuddy(seed_);
  target_label_->setBuddy(target_);
  start_label_->setBuddy(start_);
  goal_label_->setBuddy(goal_);
  goal_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  for (QWidget* part :
       std::initializer_list<QWidget*>{family_, target_label_, target_, start_label_, start_,
                                       goal_label_, goal_, seed_label, seed_}) {
    row->addWidget(part);
  }

  connect(family_, &QComboBox::currentIndexChanged, this, [this] {
    show_family();
    Q_EMIT chosen();
  });
  connect(target_, &QComboBox::currentIndexChanged, this, &TrainingForm::chosen);
  connect(goal_, &QComboBox::currentIndexChanged, this, [this](int index) {
    options_[trainer().kind].set(goal_option, index);
    show_options();
  });
  connect(&options, &ParameterForm::edited, this, [this] {
    options_[trainer().kind] = options_form_.parameters();
    show_options();
  });
  connect(&document, &Document::replaced, this, [this] { followed_ = 0; });
  connect(&document, &Document::changed, this, &TrainingForm::follow_document);
  show_family();
  follow_document();
}

const Trainer& TrainingForm::trainer() const { return trainers()[family_->currentIndex()]; }

const Item* TrainingForm::target() const {
  return trainer().needs_target ? document_.project().find(target_->currentData().toInt())
                                : nullptr;
}

ControllerPtr TrainingForm::start() const {
  const Item* item = document_.project().find(start_->currentData().toInt());
  return item == nullptr ? nullptr : item->controller;
}

void TrainingForm::go_on_from(const Item& item) {
  take_from(item);
  start_->choose(item.id);
  if (options().has(goal_option)) {
    options_[trainer().kind].set(goal_option, trainer().options[goal_option]);
  }
  show_options();
}

const Parameters& TrainingForm::options() const { return options_.at(trainer().kind); }

std::uint32_t TrainingForm::seed() const { return static_cast<std::uint32_t>(seed_->value()); }

void TrainingForm::follow_document() {
  if (const RobotPtr& robot = document_.project().robot; std::exchange(robot_, robot) != robot) {
    family_->choose(qt_text(first_trainer_for(*robot).kind));
    start_->choose(0);
    show_family();
  }
  list_starts();
  std::vector<ChoiceBox::Entry> targets;
  for (const Item& item : document_.project().items) {
    if (item.controller->as<CycleSource>() == nullptr) continue;
    targets.push_back({qt_text(item.name), item.id});
  }
  target_->list(std::move(targets));
  const Item* item = document_.selected();
  const int id = item == nullptr ? 0 : item->id;
  if (std::exchange(followed_, id) != id && item != nullptr) take_from(*item);
}

void TrainingForm::take_from(const Item& item) {
  target_->choose(item.id);
  const std::string kind = item.controller->kind();
  if (!item.training || !options_.contains(kind)) return;
  options_[kind] = item.training->options;
  family_->choose(qt_text(kind));
  target_->choose(item.training->target);
  start_->choose(0);
  seed_->setValue(item.training->seed);
  show_family();
}

void TrainingForm::show_family() {
  family_->setToolTip(tip_text(qt_text(trainer().help)));
  target_label_->setVisible(trainer().needs_target);
  target_->setVisible(trainer().needs_target);
  list_starts();
  show_options();
}

void TrainingForm::list_starts() {
  const auto takes = trainer().starts_from;
  std::vector<ChoiceBox::Entry> starts{{tr("Default"), 0}};
  for (const Item& item : document_.project().items) {
    if (takes && takes(*item.controller)) starts.push_back({qt_text(item.name), item.id});
  }
  start_->list(std::move(starts));
  start_label_->setVisible(takes != nullptr);
  start_->setVisible(takes != nullptr);
}

void TrainingForm::show_options() {
  options_form_.set_parameters(options());
  const bool has_goal = options().has(goal_option);
  goal_label_->setVisible(has_goal);
  goal_->setVisible(has_goal);
  if (!has_goal) return;
  const Parameter& goal = options().at(goal_option);
  std::vector<ChoiceBox::Entry> goals;
  goals.reserve(goal.choices.size());
  for (int index = 0; const std::string& choice : goal.choices) {
    goals.push_back({readable(choice).replace('-', ' '), index++});
  }
  goal_->list(std::move(goals));
  goal_->choose(options().whole(goal_option));
  goal_->setToolTip(tip_text(qt_text(goal.help)));
}

}  // namespace gaitsmith
