#include "widgets/study/study_page.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTableWidget>
#include <QThread>
#include <array>

#include "core/base/error.h"
#include "core/controllers/capabilities.h"
#include "core/training/study_folder.h"
#include "widgets/document/document.h"
#include "widgets/plots/plot_row.h"
#include "widgets/study/study_plots.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"
#include "widgets/train/training_form.h"

namespace gaitsmith {
namespace {

// The selected gait, the one that the selected controller learned, or the project's first.
ControllerPtr gait_to_learn(const Document& document) {
  const Item* const selected = document.selected();
  std::vector<const Item*> candidates{
      selected, selected != nullptr ? document.project().target_of(*selected) : nullptr};
  for (const Item& item : document.project().items) candidates.push_back(&item);
  for (const Item* item : candidates) {
    if (item != nullptr && item->controller->as<CycleSource>() != nullptr) return item->controller;
  }
  return nullptr;
}

}  // namespace

StudyPage::StudyPage(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      methods_(new QMenu(this)),
      seeds_(new QSpinBox),
      run_(new QPushButton),
      progress_(new QProgressBar),
      views_(new QTabBar),
      save_(new QPushButton(tr("Save CSV…"))),
      notice_(new Notice),
      table_(new QTableWidget),
      plots_(new PlotRow) {
  setObjectName("study_page");
  list_methods();
  table_->setObjectName("study_table");
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->verticalHeader()->hide();
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(4, 4, 4, 4);
  column->addLayout(make_controls());
  column->addWidget(table_, 1);
  column->addWidget(plots_, 1);
  column->addWidget(notice_);

  connect(run_, &QPushButton::clicked, this, [this] { job_.running() ? job_.stop() : start(); });
  connect(save_, &QPushButton::clicked, this, &StudyPage::save);
  connect(views_, &QTabBar::currentChanged, this, &StudyPage::show_results);
  connect(&job_, &Job::running_changed, this, &StudyPage::show_running);
  connect(&job_, &Job::failed, this, &StudyPage::complain);
  connect(&document, &Document::replaced, this, [this] {
    job_.cancel();
    study_.reset();
    show_running(false);
    show_results();
  });
  show_running(false);
  show_results();
}

void StudyPage::list_methods() {
  for (const Trainer& trainer : trainers()) {
    for (const std::string& method : trainer.options.at("method").choices) {
      QAction* action =
          methods_->addAction(tr("%1, %2 method").arg(family_label(trainer.kind), qt_text(method)));
      action->setData(qt_text(trainer.kind + ':' + method));
      action->setCheckable(true);
      action->setChecked(method == "paper" && !trainer.needs_target && !trainer.is_long);
    }
  }
}

QLayout* StudyPage::make_controls() {
  auto* methods = new QPushButton(tr("Methods"));
  methods->setObjectName("study_methods");
  methods->setMenu(methods_);
  methods->setToolTip(
      tip_text(tr("The methods to compare. One that learns a gait takes the selected one.")));
  seeds_->setObjectName("study_seeds");
  seeds_->setRange(1, StudyRequest::most_seeds);
  seeds_->setValue(StudyRequest().seeds);
  seeds_->setSuffix(tr(" seeds"));
  seeds_->setToolTip(tip_text(tr("How many times each method is run")));
  run_->setObjectName("study_run");
  run_->setProperty("primary", true);
  progress_->setFormat(tr("%v of %m runs"));
  save_->setToolTip(
      tip_text(tr("Write the runs, the summary, the curves and the walks to a folder.")));
  views_->setObjectName("study_views");
  views_->setDrawBase(false);
  for (const QString& title : {tr("Summary"), tr("Convergence"), tr("Spread"), tr("Walks")})
    views_->addTab(title);

  auto* row = new QHBoxLayout;
  row->addWidget(methods);
  row->addWidget(seeds_);
  row->addWidget(run_);
  row->addWidget(progress_, 1);
  row->addStretch();
  row->addWidget(views_);
  row->addWidget(save_);
  return row;
}

StudyRequest StudyPage::request() const {
  StudyRequest request{.robot = document_.project().robot,
                       .target = gait_to_learn(document_),
                       .seeds = seeds_->value(),
                       .threads = std::max(1, QThread::idealThreadCount() - 1)};
  for (const QAction* action : methods_->actions()) {
    if (!action->isChecked()) continue;
    Entrant& entrant =
        request.entrants.emplace_back(entrant_of(action->data().toString().toStdString()));
    // "Circuit, paper": short enough for a legend.
    const QString family = family_label(entrant.trainer.kind).section(' ', -1);
    entrant.label =
        readable(family.toStdString() + ", " + entrant.options.choice("method")).toStdString();
  }
  return request;
}

void StudyPage::start() {
  const StudyRequest wanted = request();
  if (wanted.entrants.empty()) {
    complain(tr("No method is ticked. Choose one or more under Methods."));
    return;
  }
  notice_->say({}, Notice::Tone::plain);
  if (!study_)
    plots_->set_hint(tr("The results appear when the study ends. Stop keeps the runs so far."));
  progress_->setRange(0, wanted.seeds * static_cast<int>(wanted.entrants.size()));
  progress_->setValue(0);
  job_.start(
      [this, wanted](const std::stop_token& stop) {
        const auto report = [this](int done, int /*total*/) {
          job_.post([this, done] { progress_->setValue(done); });
        };
        return run_study(wanted, report, stop);
      },
      [this](Study result) {
        study_ = std::move(result);
        show_results();
      });
}

void StudyPage::show_running(bool running) {
  run_->setText(running ? tr("Stop") : tr("Run study"));
  progress_->setVisible(running);
  views_->setVisible(!running);
}

void StudyPage::show_results() {
  const int view = views_->currentIndex();
  views_->setEnabled(study_.has_value());
  save_->setEnabled(study_.has_value());
  table_->setVisible(study_ && view == 0);
  plots_->setVisible(!study_ || view > 0);
  if (!study_) {
    notice_->say({}, Notice::Tone::plain);
    plots_->set_hint(
        tr("Press Run study to repeat the comparison of the evolved circuit and the evolved "
           "network, or choose other methods first."));
    return;
  }
  const std::array notes{
      tr("Medians of the iterations, with their 95% confidence intervals. A failed run counts with "
         "all that it used."),
      tr("Each line is the median over the seeds, and its band holds the middle half of them."),
      tr("Boxes hold the middle half of the seeds; dots lie over 1.5 box lengths beyond."),
      tr("Each method's successful run of median length, walking in physics.")};
  notice_->say((study_->stopped ? tr("Stopped early. ") : QString()) + notes.at(view),
               study_->stopped ? Notice::Tone::caution : Notice::Tone::plain);
  if (view == 0) {
    fill_table();
  } else {
    plots_->set_plots(std::array{convergence_plots, box_plots, walk_plots}.at(view - 1)(*study_));
  }
}

void StudyPage::fill_table() {
  const std::vector<QStringList> rows = summary_rows(*study_);
  table_->setRowCount(static_cast<int>(rows.size()) - 1);
  table_->setColumnCount(static_cast<int>(rows.front().size()));
  table_->setHorizontalHeaderLabels(rows.front());
  for (int row = 0; row < table_->rowCount(); ++row) {
    for (int column = 0; column < table_->columnCount(); ++column) {
      table_->setItem(row, column, new QTableWidgetItem(rows[row + 1][column]));
    }
  }
}

void StudyPage::save() {
  const QString folder =
      QFileDialog::getExistingDirectory(this, tr("Save the study's four CSV files in"));
  if (folder.isEmpty() || !study_) return;
  try {
    save_study(*study_, folder.toStdString());
    notice_->say(tr("Saved in %1.").arg(folder), Notice::Tone::good);
  } catch (const Error& error) {
    complain(error.what());
  }
}

void StudyPage::complain(const QString& message) { notice_->say(message, Notice::Tone::problem); }

}  // namespace gaitsmith
