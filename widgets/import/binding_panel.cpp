#include "widgets/import/binding_panel.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>

#include "core/base/error.h"
#include "core/controllers/recorded_gait.h"
#include "widgets/document/document.h"
#include "widgets/import/binding_table.h"
#include "widgets/theme/joint_names.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

BindingPanel::BindingPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), state_(new Notice) {
  auto* button = new QPushButton("Bind Columns…");
  button->setObjectName("bind_columns");
  button->setToolTip("Choose which column drives which joint");
  state_->setObjectName("binding_state");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(heading_label("Joints"));
  layout->addWidget(state_);
  layout->addWidget(button, 0, Qt::AlignLeft);
  connect(button, &QPushButton::clicked, this, &BindingPanel::edit_binding);
  connect(&document, &Document::changed, this, &BindingPanel::show_binding);
  show_binding();
}

const RecordedGait* BindingPanel::recording() const {
  return document_.selected() ? document_.selected()->controller->as<RecordedGait>() : nullptr;
}

void BindingPanel::show_binding() {
  const RecordedGait* gait = recording();
  setVisible(gait != nullptr);
  if (!gait) return;
  if (!gait->is_bound()) {
    return state_->say(
        "No column drives a joint, so the robot stands. The recording can be plotted, learned and "
        "exported as it is.",
        Notice::Tone::plain);
  }
  try {
    gait->require_usable("", {});
    const Binding& binding = gait->binding();
    state_->say(QString("%1 of %2 columns drive joints.")
                    .arg(std::ssize(binding) - std::ranges::count(binding, ""))
                    .arg(binding.size()),
                Notice::Tone::good);
  } catch (const Error& error) {
    state_->say(with_readable_joints(error.what(), *document_.project().robot),
                Notice::Tone::problem);
  }
}

void BindingPanel::edit_binding() {
  auto* dialog = new QDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Bind Columns to Joints");
  dialog->resize(440, 560);
  auto* table = new BindingTable(document_.project().robot);
  table->set_columns(recording()->recorded());
  table->set_binding(recording()->binding());
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto* layout = new QVBoxLayout(dialog);
  layout->addWidget(hint_label("A joint that no column drives keeps its standing angle."));
  layout->addWidget(table);
  layout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  connect(&document_, &Document::replaced, dialog, &QDialog::reject);
  connect(dialog, &QDialog::accepted, this, [this, table, item = *document_.selected()] {
    const auto& gait = *item.controller->as<RecordedGait>();
    if (table->binding() == gait.binding()) return;
    document_.edit("Bind " + qt_text(item.name), [&](Project& project) {
      project.update(item.id, gait.bound(table->binding()));
    });
  });
  dialog->open();
}

}  // namespace gaitsmith
