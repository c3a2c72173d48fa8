#include "widgets/editors/design_workspace.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QToolButton>

#include "core/gait/presets.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/editors/edited_gait.h"
#include "widgets/editors/foot_path_editor.h"
#include "widgets/editors/footfall_editor.h"
#include "widgets/editors/stance_editor.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

DesignWorkspace::DesignWorkspace(Document& document, Player& player, QWidget* parent)
    : QWidget(parent),
      document_(document),
      edited_(EditedGait::of(document)),
      editors_(new QWidget),
      hint_(new QLabel),
      note_(new QLabel),
      presets_(new QButtonGroup(this)),
      preset_row_(new QHBoxLayout) {
  setObjectName("design_workspace");
  hint_->setObjectName("design_hint");
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setWordWrap(true);
  note_->setObjectName("design_note");
  note_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  for (QLabel* label : {hint_, note_}) label->setTextFormat(Qt::PlainText);
  presets_->setExclusive(false);  // none is checked once the footfalls are the user's own
  connect(presets_, &QButtonGroup::idClicked, this,
          [this](int index) { edited_.load_preset(std::string(patterns_[index])); });

  auto* top = new QHBoxLayout;
  top->addWidget(new QLabel(tr("Presets")));
  top->addLayout(preset_row_);
  top->addWidget(note_, 1);
  preset_row_->setSpacing(3);

  auto* footfalls = new FootfallEditor(edited_);
  auto* path = new FootPathEditor(edited_);
  auto* drawings = new QHBoxLayout;
  drawings->setSpacing(2);
  for (const auto& [editor, share] : std::initializer_list<std::pair<QWidget*, int>>{
           {footfalls, 44}, {path, 33}, {new StanceEditor(edited_), 23}}) {
    drawings->addWidget(editor, share);
  }
  auto* column = new QVBoxLayout(editors_);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addLayout(top);
  column->addLayout(drawings, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(8, 6, 4, 2);
  layout->addWidget(editors_);
  layout->addWidget(hint_);

  const auto show_phase = [this, &player, footfalls, path] {
    const auto phase = edited_.phase_in(player);
    footfalls->set_time_cursor(phase);
    path->set_phase(phase);
  };
  connect(&player, &Player::moved, this, show_phase);
  connect(&player, &Player::run_changed, this, show_phase);
  connect(&edited_, &EditedGait::changed, this, show_phase);
  connect(footfalls, &FootfallDiagram::sought, &player, &Player::seek_phase);
  connect(&edited_, &EditedGait::changed, this, &DesignWorkspace::show_item);
  show_item();
  show_phase();
}

void DesignWorkspace::show_item() {
  const Item* selected = document_.selected();
  editors_->setVisible(edited_.exists());
  hint_->setVisible(!edited_.exists());
  if (!edited_.exists()) {
    hint_->setText(selected ? tr("“%1” has no footfalls or foot path to edit.\nSelect a designed "
                                 "gait in the list, or add a new one.")
                                  .arg(qt_text(selected->name))
                            : tr("Add a gait to the project, and shape it here."));
    return;
  }
  const Item& gait = *document_.project().find(edited_.item());
  note_->setText(&gait == selected ? QString()
                                   : tr("Editing “%1”, the gait that “%2” has learned")
                                         .arg(qt_text(gait.name), qt_text(selected->name)));
  show_presets();
}

void DesignWorkspace::show_presets() {
  const Robot& robot = *edited_.robot();
  if (auto patterns = pattern_names(robot); patterns != patterns_) {
    patterns_ = std::move(patterns);
    qDeleteAll(presets_->buttons());
    for (int index = 0; index < std::ssize(patterns_); ++index) {
      const QString name = qt_text(patterns_[index]);
      auto* button = new QToolButton;
      button->setObjectName("preset_" + name);
      button->setText(readable(patterns_[index]));
      button->setToolTip(
          tip_text(tr("Start again from the %1 gait, with values that suit the robot.").arg(name)));
      button->setCheckable(true);
      presets_->addButton(button, index);
      preset_row_->addWidget(button);
    }
  }
  const std::string pattern = pattern_of(robot, edited_.gait());
  for (int index = 0; index < std::ssize(patterns_); ++index) {
    presets_->button(index)->setChecked(patterns_[index] == pattern);
  }
}

}  // namespace gaitsmith
