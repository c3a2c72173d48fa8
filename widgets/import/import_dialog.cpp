#include "widgets/import/import_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include "widgets/document/document.h"
#include "widgets/import/binding_table.h"
#include "widgets/inspector/number_box.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double fastest_rate = 1e6;  // Hz

template <class Control>
Control* described(Control* control, const char* name, const QString& help) {
  control->setObjectName(name);
  control->setToolTip(tip_text(help));
  return control;
}

struct Worked {
  ImportDraft draft;
  std::optional<Plot> recording;  // if it was read anew
};

}  // namespace

ImportDialog::ImportDialog(Document& document, const QString& path, QWidget* parent)
    : QDialog(parent),
      document_(document),
      draft_{.robot = document.project().robot, .path = path.toStdString()},
      name_(described(new QLineEdit, "import_name", "Its name in the project")),
      rate_(described(new NumberBox(Unit::hertz), "import_rate",
                      "Rows a second. A file without a time column needs it.")),
      from_(described(new NumberBox(Unit::second), "import_from", "Where the stretch starts")),
      to_(described(new NumberBox(Unit::second), "import_to", "Where the stretch ends")),
      unit_(described(new QComboBox, "import_unit", "The unit of the angles in the file")),
      automatic_(described(new QPushButton("Auto"), "import_automatic",
                           "Find the steady walking in the whole recording")),
      signals_(described(new PlotView, "import_signals", {})),
      cycle_(described(new PlotView, "import_cycle", {})),
      measures_(new Facts),
      binding_(new BindingTable(draft_.robot)),
      message_(described(new Notice, "import_message", {})),
      busy_(hint_label()) {
  setObjectName("import_dialog");
  setWindowTitle("Import " + QFileInfo(path).fileName());
  resize(1040, 660);
  name_->setText(qt_text(
      document.project().unused_name(QFileInfo(path).completeBaseName().left(48).toStdString())));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  import_ =
      described(buttons->addButton("Import", QDialogButtonBox::AcceptRole), "import_accept", {});
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* plots = new QVBoxLayout;
  plots->addWidget(signals_, 1);
  plots->addWidget(cycle_, 1);
  plots->addWidget(message_);
  auto* grid = new QGridLayout(this);
  grid->setSpacing(12);
  grid->addLayout(plots, 0, 0);
  grid->addWidget(make_settings(), 0, 1);
  grid->addWidget(busy_, 1, 0);
  grid->addWidget(buttons, 1, 1);
  grid->setColumnStretch(0, 1);
  import_->setDefault(true);
  name_->setFocus();
  connect_settings();

  // Deleting it would wait for the reading.
  connect(this, &QDialog::finished, this, [this] {
    if (!job_.running()) deleteLater();
    connect(&job_, &Job::running_changed, this, &QObject::deleteLater);
  });
  connect(&job_, &Job::failed, this,
          [this](const QString& text) { message_->say(text, Notice::Tone::problem); });
  connect(&document, &Document::replaced, this, &QDialog::reject);
  signals_->set_plot({.hint = "Reading…"});
  work();
}

QWidget* ImportDialog::make_settings() {
  rate_->set_stored_range(0, fastest_rate);
  rate_->setSpecialValueText("Unknown");
  unit_->addItems({"Radians", "Degrees"});
  unit_->setPlaceholderText("Choose…");
  unit_->setCurrentIndex(-1);
  automatic_->setAutoDefault(false);
  auto* stretch = new QHBoxLayout;
  stretch->addWidget(from_);
  stretch->addWidget(new QLabel("to"));
  stretch->addWidget(to_);
  stretch->addWidget(automatic_);
  auto* form = new QFormLayout;
  form->addRow("&Name", name_);
  form->addRow("&Rate", rate_);
  form->addRow("&Angles", unit_);
  form->addRow("Stretch", stretch);

  auto* settings = new QWidget;
  auto* column = new QVBoxLayout(settings);
  column->setContentsMargins({});
  column->addLayout(form);
  column->addSpacing(6);
  column->addWidget(measures_);
  column->addSpacing(6);
  column->addWidget(heading_label("Bind columns to joints"));
  column->addWidget(binding_, 1);
  return settings;
}

void ImportDialog::connect_settings() {
  connect(rate_, &NumberBox::valueChanged, this, [this](double rate) {
    draft_.reading.rate = rate > 0 ? std::optional(rate) : std::nullopt;
    draft_.from = draft_.to = std::nullopt;  // they were in other seconds
    read_again();
  });
  connect(unit_, &QComboBox::activated, this, [this](int index) {
    draft_.reading.unit = index == 0 ? AngleUnit::radian : AngleUnit::degree;
    read_again();
  });
  for (const NumberBox* end : {from_, to_}) {
    connect(end, &NumberBox::valueChanged, this,
            [this] { choose_stretch(from_->stored(), to_->stored()); });
  }
  connect(automatic_, &QPushButton::clicked, this, [this] { choose_stretch({}, {}); });
  connect(signals_, &PlotView::selection_moved, this, &ImportDialog::show_stretch);
  connect(signals_, &PlotView::selection_released, this,
          [this](Interval stretch) { choose_stretch(stretch.from, stretch.to); });
  connect(binding_, &BindingTable::edited, this, [this] {
    draft_.binding = binding_->binding();
    binding_chosen_ = true;
    work();
  });
}

void ImportDialog::read_again() {
  draft_.recording = nullptr;
  work();
}

void ImportDialog::choose_stretch(std::optional<double> from, std::optional<double> to) {
  draft_.from = from;
  draft_.to = to;
  draft_.average = nullptr;
  work();
}

void ImportDialog::work() {
  import_->setEnabled(false);
  busy_->setText(draft_.recording ? "Averaging…" : "Reading…");
  if (!binding_chosen_) draft_.binding.reset();
  job_.start(
      [draft = draft_](const std::stop_token&) {
        Worked worked{completed(draft)};
        if (draft.recording) return worked;
        worked.recording = worked.draft.recording
                               ? recording_plot(*worked.draft.recording, *draft.robot)
                               : Plot{.hint = "The file has not been read."};
        return worked;
      },
      [this](Worked worked) {
        draft_ = std::move(worked.draft);
        if (worked.recording) signals_->set_plot(std::move(*worked.recording));
        show_draft();
      });
}

void ImportDialog::show_draft() {
  const auto& [recording, average] = std::tie(draft_.recording, draft_.average);
  busy_->clear();
  import_->setEnabled(draft_.gait.has_value());
  from_->setEnabled(recording != nullptr);
  to_->setEnabled(recording != nullptr);
  automatic_->setEnabled(draft_.from.has_value());
  binding_->setEnabled(average != nullptr);
  signals_->set_selection({});
  if (recording) {
    const Stretch whole{recording->times.front(), recording->times.back()};
    const Stretch found = average ? average->steady : whole;
    rate_->set_stored(recording->rate);
    unit_->setCurrentIndex(recording->unit == AngleUnit::radian ? 0 : 1);
    from_->set_stored_range(whole.from, whole.to);
    to_->set_stored_range(whole.from, whole.to);
    const Interval stretch{draft_.from.value_or(found.from), draft_.to.value_or(found.to)};
    show_stretch(stretch);
    if (stretch.length() > 0) signals_->set_selection(stretch);
  }
  cycle_->set_plot(average ? cycle_plot(average->cycle, *draft_.robot)
                           : Plot{.hint = "The averaged cycle will appear here."});
  if (average) {
    binding_->set_columns(average->cycle);
    binding_->set_binding(draft_.binding.value_or(Binding()));
  }
  if (!draft_.gait) {
    measures_->show_facts({});
    if (!draft_.needed) return message_->say(draft_.problem, Notice::Tone::problem);
    const bool rate = draft_.needed == OptionNeeded::Option::rate;
    (rate ? static_cast<QWidget*>(rate_) : unit_)->setFocus(Qt::TabFocusReason);
    // The core's remedy names the command line's option.
    const QString problem = QString(draft_.problem).remove(QRegularExpression(R"( \(--[^)]*\))"));
    return message_->say(problem + (rate ? " Enter it as the Rate." : " Choose under Angles."),
                         Notice::Tone::caution);
  }
  Facts::List facts;
  for (const Measure& measure : draft_.gait->measures) {
    if (measure.name != "from" && measure.name != "to") facts.push_back(Facts::fact_of(measure));
  }
  measures_->show_facts(facts);
  QStringList notes;
  for (const std::string& note : draft_.gait->notes) notes << qt_text(note);
  message_->say(notes.join('\n'), Notice::Tone::plain);
}

void ImportDialog::show_stretch(Interval stretch) {
  from_->set_stored(stretch.from);
  to_->set_stored(stretch.to);
}

void ImportDialog::accept() {
  if (!import_->isEnabled()) return;
  const std::string name = name_->text().trimmed().toStdString();
  try {
    document_.project().require_name(name);
  } catch (const Error& error) {
    name_->setFocus();
    return message_->say(error.what(), Notice::Tone::problem);
  }
  int id = 0;
  document_.edit("Import " + qt_text(name),
                 [&](Project& project) { id = project.add(name, draft_.gait->controller); });
  document_.select(id);
  QDialog::accept();
}

}  // namespace gaitsmith
