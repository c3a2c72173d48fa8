#include "widgets/train/train_page.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspect/robustness_view.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/joint_names.h"
#include "widgets/theme/text.h"
#include "widgets/train/training_form.h"

namespace gaitsmith {
namespace {

std::vector<Plot> history_plots(const Trainer& trainer, const Table& history) {
  std::vector<Plot> plots;
  std::size_t next = 1;
  for (const Curve& curve : trainer.curves) {
    Plot plot{.x = {.label = qt_text(trainer.iteration), .whole = true},
              .y = {.label = qt_text(curve.title), .logarithmic = curve.logarithmic}};
    for (int i = 0; i < std::ssize(curve.series) && next < history.columns.size(); ++i) {
      const Column& column = history.columns[next++];
      // A method may have no use for some of the family's series.
      if (std::ranges::all_of(column.values, [](double value) { return std::isnan(value); }))
        continue;
      plot.series.push_back({.name = readable(column.name),
                             .colour = leg_colour(i),
                             .x = history.columns.front().values,
                             .y = column.values});
    }
    if (!plot.empty()) plots.push_back(std::move(plot));
  }
  return plots;
}

// "Seed 3, method paper": the seed, and the options that are not the defaults.
QString settings_text(const Trainer& trainer, const Training& training) {
  QStringList parts{QObject::tr("Seed %1").arg(training.seed)};
  for (const Parameter& option : training.options) {
    if (trainer.options.has(option.name) && trainer.options[option.name] == option.value) continue;
    parts << qt_text(option.label).toLower() + " " +
                 qt_text(option.choices.empty() ? shown_text(option.value, option.unit)
                                                : training.options.choice(option.name));
  }
  return parts.join(", ") + ".";
}

// Why each family that needs no more than a robot cannot drive this one. A training that is stopped
// before it starts does little but check that.
std::map<const Trainer*, QString> obstacles_for(const RobotPtr& robot) {
  std::stop_source stopped;
  stopped.request_stop();
  std::map<const Trainer*, QString> obstacles;
  for (const Trainer& trainer : trainers()) {
    if (trainer.needs_target || trainer.is_long) continue;
    try {
      train(trainer, {.robot = robot, .options = trainer.options, .threads = 1}, {},
            stopped.get_token());
    } catch (const Error& error) {
      obstacles[&trainer] = with_readable_joints(error.what(), *robot);
    }
  }
  return obstacles;
}

template <class Button>
Button* make_button(const char* name, const QString& text, const QString& help) {
  auto* button = new Button(text);
  button->setObjectName(name);
  button->setToolTip(tip_text(help));
  return button;
}

}  // namespace

TrainPage::TrainPage(Document& document, Player& player, QWidget* parent)
    : QWidget(parent),
      document_(document),
      player_(player),
      train_(make_button<QPushButton>("train", tr("&Train"),
                                      tr("Train a new controller, and add it to the project"))),
      train_on_(make_button<QPushButton>("train_on", tr("Train &on"),
                                         tr("Go on from the selected controller to the full goal, "
                                            "and add the result to the project"))),
      stop_(make_button<QPushButton>("stop", tr("Stop"),
                                     tr("Stop now, and keep the best controller so far"))),
      walk_(make_button<QCheckBox>(
          "train_preview", tr("Preview"),
          tr("While training runs, the robot walks on the best controller so far."))),
      progress_(new QProgressBar),
      curves_(new PlotRow(true)),
      robustness_(new RobustnessView),
      status_(new QLabel),
      job_(document) {
  lay_out();
  connect(train_, &QPushButton::clicked, this, &TrainPage::start);
  connect(stop_, &QPushButton::clicked, &job_, &TrainingJob::stop);
  connect(train_on_, &QPushButton::clicked, this, [this] {
    if (!can_go_on()) return;
    form_->go_on_from(*document_.selected());
    start();
  });
  connect(walk_, &QCheckBox::clicked, this, [this](bool ticked) {
    previews_[&form_->trainer()] = ticked;
    preview();
  });
  connect(&job_, &TrainingJob::running_changed, this, &TrainPage::follow_job);
  connect(&job_, &TrainingJob::progressed, this, [this] {
    preview();
    redraw();
  });
  connect(&job_, &TrainingJob::failed, this, [this](const QString& message) {
    failure_ = with_readable_joints(message, *document_.project().robot);
  });
  connect(form_, &TrainingForm::chosen, this, [this] {
    failure_.clear();
    browsing_ = true;
    redraw();
  });
  connect(&document, &Document::replaced, this, [this] {
    selected_ = -1;
    check_robot();
  });
  connect(&document, &Document::changed, this, [this] {
    const int id = document_.selected() == nullptr ? 0 : document_.selected()->id;
    if (std::exchange(selected_, id) != id) {
      failure_.clear();
      browsing_ = false;
    }
    throttle_.request();
  });
  check_robot();
  follow_job();
}

void TrainPage::lay_out() {
  auto* options = new ParameterForm;
  options->setContentsMargins(0, 0, 6, 0);
  auto* options_area = new QScrollArea;
  options_area->setWidget(options);
  options_area->setWidgetResizable(true);
  options_area->setFrameShape(QFrame::NoFrame);
  options_area->setFixedWidth(fontMetrics().averageCharWidth() * 44);
  options_area->hide();
  auto* options_button =
      make_button<QPushButton>("train_options", tr("Options"), tr("Show the trainer's options"));
  options_button->setCheckable(true);
  connect(&job_, &TrainingJob::running_changed, options, &QWidget::setDisabled);
  connect(options_button, &QPushButton::toggled, options_area, &QWidget::setVisible);

  form_ = new TrainingForm(document_, *options);
  auto* joints = new SignalGroupBox("fit_joints");
  fit_ = new FitView(*joints);
  train_->setDefault(true);
  progress_->setObjectName("train_progress");
  progress_->setAccessibleName(tr("Progress of the training"));
  progress_->setFixedWidth(fontMetrics().averageCharWidth() * 30);
  robustness_->setObjectName("robustness");
  robustness_->hide();
  status_->setObjectName("train_status");
  status_->setTextFormat(Qt::RichText);
  status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  status_->setWordWrap(true);

  // The row must fit a small screen with every control showing.
  for (QPushButton* button : {options_button, train_, train_on_, stop_}) {
    button->setFixedWidth(fontMetrics().size(Qt::TextShowMnemonic, button->text()).width() + 26);
  }
  auto* controls = new QHBoxLayout;
  controls->setSpacing(4);
  for (QWidget* part :
       std::initializer_list<QWidget*>{form_, options_button, train_, train_on_, stop_, walk_}) {
    controls->addWidget(part);
  }
  controls->addStretch();
  plots_ = new QHBoxLayout;
  plots_->setSpacing(2);
  plots_->addWidget(options_area);
  plots_->addWidget(curves_, 1);
  plots_->addWidget(fit_, 1);
  plots_->addWidget(robustness_, 2);
  auto* foot = new QHBoxLayout;
  foot->addWidget(status_, 1);
  foot->addWidget(progress_, 0, Qt::AlignTop);
  foot->addWidget(joints, 0, Qt::AlignTop);
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(4, 4, 4, 4);
  rows->setSpacing(4);
  rows->addLayout(controls);
  rows->addLayout(plots_, 1);
  rows->addLayout(foot);
}

void TrainPage::start() {
  failure_.clear();
  const Item* target = form_->target();
  if (form_->trainer().in_physics) {
    player_.set_physics(true);
    player_.set_playing(true);
  }
  job_.start(form_->trainer(), target == nullptr ? 0 : target->id, form_->options(), form_->seed(),
             form_->start());
}

void TrainPage::check_robot() {
  obstacles_.clear();
  checking_.start(
      [robot = document_.project().robot](const std::stop_token&) { return obstacles_for(robot); },
      [this](std::map<const Trainer*, QString> obstacles) {
        obstacles_ = std::move(obstacles);
        redraw();
      });
}

bool TrainPage::can_go_on() const {
  const Item* item = document_.selected();
  if (item == nullptr || !item->training || job_.running()) return false;
  const Trainer* trainer = find_trainer(item->controller->kind());
  return trainer != nullptr && trainer->starts_from != nullptr &&
         trainer->starts_from(*item->controller);
}

void TrainPage::follow_job() {
  const bool running = job_.running();
  // The keyboard goes from Train to Stop and back.
  const bool focused = train_->hasFocus() || train_on_->hasFocus() || stop_->hasFocus();
  QPushButton* next = running ? stop_ : train_;
  next->setEnabled(true);
  next->show();
  if (focused) next->setFocus();
  train_->setEnabled(!running);
  stop_->setVisible(running);
  form_->setEnabled(!running);
  progress_->setVisible(running);
  preview();
  redraw();
}

void TrainPage::preview() {
  const ControllerPtr best = job_.running() && walk_->isChecked() ? job_.live().best : nullptr;
  if (best && previewing_ && !player_.playing()) return;  // a paused robot holds still
  if (std::exchange(previewing_, best != nullptr) || best) player_.preview(best);
}

void TrainPage::showEvent(QShowEvent* /*event*/) { redraw(); }

void TrainPage::redraw() {
  if (!isVisible()) return;
  const Trainer& trainer = form_->trainer();
  walk_->setChecked(previews_.try_emplace(&trainer, trainer.in_physics).first->second);
  train_on_->setVisible(can_go_on() && !browsing_);
  if (job_.running()) return show_live();
  const Item* item = document_.selected();
  train_->setEnabled((!trainer.needs_target || form_->target() != nullptr) &&
                     !obstacles_.contains(&trainer));
  const bool trained = item != nullptr && item->training && find_trainer(item->controller->kind());
  if (trained && !browsing_ && failure_.isEmpty()) {
    show_trained(*item);
  } else {
    show_invitation();
  }
}

void TrainPage::show_live() {
  const TrainingJob::Live& live = job_.live();
  progress_->setValue(qRound(100 * live.fraction));
  show_history(*live.trainer, live.history, tr("Starting…"));
  show_quality(*live.trainer, {live.request.robot, live.best, live.request.target, true});
  const std::size_t done = live.history.rows();
  QString text = done == 0 ? QString() : qt_text(live.trainer->iteration) + tr(" %1.").arg(done);
  if (live.resumed) text += tr(" It goes on from where the same training was cut off.");
  show_status(live.stage.isEmpty() ? tr("Training.") : live.stage + ".", {}, text);
}

void TrainPage::show_trained(const Item& item) {
  const Project& project = document_.project();
  const Training& training = *item.training;
  const Trainer& trainer = *find_trainer(item.controller->kind());
  const Item* target = project.target_of(item);
  show_history(trainer, training.history ? *training.history : Table(),
               tr("No history was stored with this controller."));
  show_quality(trainer, {project.robot, item.controller, target ? target->controller : nullptr});

  const QString text = qt_text(training.summary.verdict) + " " + settings_text(trainer, training);
  if (project.is_stale(item)) {
    return show_status(tr("Out of date:"), problem_colour(),
                       tr("its robot or its target has changed. Train it again."));
  }
  // The verdict's first clause says whether the target was reached.
  static const QRegularExpression clause_end("[.:] ");
  const qsizetype end = text.indexOf(clause_end) + 1;
  show_status(text.left(end), training.summary.reached_target ? good_colour() : problem_colour(),
              text.mid(end));
}

void TrainPage::show_invitation() {
  const Trainer& trainer = form_->trainer();
  const Item* target = form_->target();
  QString hint = tr("Press Train, and its progress appears here.");
  if (target != nullptr) {
    hint = tr("Press Train, and watch the %1 learn “%2”.")
               .arg(family_label(trainer.kind), qt_text(target->name));
  } else if (trainer.needs_target) {
    hint = tr("This family learns a gait. Add a gait or import a recording first.");
  }
  const auto obstacle = obstacles_.find(&trainer);
  if (obstacle != obstacles_.end()) hint = tr("Choose another family.");
  show_history(trainer, {}, hint);
  show_quality(trainer,
               {document_.project().robot, nullptr, target ? target->controller : nullptr});
  if (obstacle != obstacles_.end()) {
    show_status(tr("Not for this robot."), problem_colour(), obstacle->second);
  } else if (failure_.isEmpty()) {
    show_status({}, {}, qt_text(trainer.help));
  } else {
    show_status(tr("Not trained."), problem_colour(), failure_);
  }
}

void TrainPage::show_history(const Trainer& trainer, const Table& history, const QString& hint) {
  std::vector<Plot> plots = history_plots(trainer, history);
  if (plots.empty()) plots.push_back({.hint = hint});
  plots_->setStretchFactor(curves_, static_cast<int>(plots.size()));
  curves_->set_plots(std::move(plots));
}

// What is trained in physics is judged by its trials, and anything else by its cycle.
void TrainPage::show_quality(const Trainer& trainer, const FitView::Subject& subject) {
  const FitView::Subject nothing{subject.robot};
  const FitView::Subject& tried = trainer.in_physics ? subject : nothing;
  fit_->set_subject(trainer.in_physics ? nothing : subject);
  robustness_->set_subject({tried.robot, tried.controller, tried.live});
  fit_->setVisible(!trainer.in_physics);
  robustness_->setVisible(trainer.in_physics);
}

void TrainPage::show_status(const QString& headline, const QColor& colour, const QString& text) {
  const QString style = colour.isValid() ? "color: " + colour.name() : QString();
  status_->setText(QString("<b style='%1'>%2</b> %3")
                       .arg(style, headline.toHtmlEscaped(), text.toHtmlEscaped()));
}

}  // namespace gaitsmith
