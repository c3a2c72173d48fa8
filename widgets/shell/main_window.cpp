#include "widgets/shell/main_window.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QUndoStack>

#include "core/robot/robot_file.h"
#include "widgets/arena/arena_workspace.h"
#include "widgets/deploy/deploy_workspace.h"
#include "widgets/editors/design_workspace.h"
#include "widgets/editors/gait_status.h"
#include "widgets/import/binding_panel.h"
#include "widgets/import/import_dialog.h"
#include "widgets/inspect/inspect_workspace.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/walk_status.h"
#include "widgets/shell/item_actions.h"
#include "widgets/shell/message_bar.h"
#include "widgets/shell/outline.h"
#include "widgets/shell/workspaces.h"
#include "widgets/theme/joint_names.h"
#include "widgets/train/train_workspace.h"
#include "widgets/viewport/stage.h"

namespace gaitsmith {
namespace {

const QStringList recording_endings{"csv", "tsv", "txt", "dat"};

QString dropped_file(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow()
    : document_(starter_project(built_in_robots().front())),
      player_(document_),
      files_(document_, this),
      items_(new ItemActions(document_, this)),
      stage_(new Stage(document_, player_)),
      workspaces_(new Workspaces),
      columns_(new QSplitter(Qt::Horizontal)),
      rows_(new QSplitter(Qt::Vertical)) {
  setWindowIcon(QIcon(":/resources/icons/gaitsmith.svg"));
  setAcceptDrops(true);
  add_workspaces();
  setMenuWidget(make_top_bar());
  assemble();
  restore_layout();

  connect(&document_, &Document::refused, message_, [this](const QString& text) {
    message_->show_problem(with_readable_joints(text, *document_.project().robot));
  });
  connect(&document_, &Document::changed, message_, &QWidget::hide);
  connect(&files_, &ProjectFiles::failed, message_, &MessageBar::show_problem);
  connect(&files_, &ProjectFiles::saved, this,
          [this] { message_->show_success("Saved " + files_.path()); });
  connect(&files_, &ProjectFiles::path_changed, this, &MainWindow::show_title);
  connect(&document_.undo_stack(), &QUndoStack::cleanChanged, this, &MainWindow::show_title);
  connect(items_->import, &QAction::triggered, this, [this] {
    const QString filter = "Recordings (*." + recording_endings.join(" *.") + ");;All files (*)";
    const QString path =
        QFileDialog::getOpenFileName(this, "Import Recording", files_.folder(), filter);
    if (!path.isEmpty()) import(path);
  });
  show_title();
}

// The panels must go before the document and the player that they refer to.
MainWindow::~MainWindow() {
  document_.undo_stack().disconnect(this);
  delete centralWidget();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::add_workspaces() {
  workspaces_->add("Design", "Shape the gait", new DesignWorkspace(document_, player_));
  auto* training = new TrainWorkspace(document_, player_);
  QAction* train = workspaces_->add("Train", "Learn or evolve a controller", training);
  files_.watch_training([training] { return training->training(); });
  workspaces_->add("Inspect", "Plot and disturb the running controller",
                   new InspectWorkspace(document_, player_));
  QAction* arena = workspaces_->add("Arena", "Walk among obstacles and lamps",
                                    new ArenaWorkspace(document_, player_));
  connect(&files_, &ProjectFiles::example_started, arena, [this, arena] {
    arena->trigger();
    player_.set_rate(ArenaWorkspace::scene_rate);
  });
  auto* deploy = new DeployWorkspace(document_);
  deploy_ = workspaces_->add("Deploy", "Export for the robot", deploy);
  connect(items_->train, &QAction::triggered, train, &QAction::trigger);
  connect(&files_, &ProjectFiles::path_changed, deploy,
          [this, deploy] { deploy->set_base_folder(files_.folder()); });
}

void MainWindow::assemble() {
  rows_->addWidget(stage_);
  rows_->addWidget(workspaces_);
  rows_->setStretchFactor(0, 1);
  rows_->setStretchFactor(1, 1);
  auto* inspector = new Inspector(document_);
  inspector->add_panel(new GaitStatus(document_, player_, inspector));
  inspector->add_panel(new BindingPanel(document_, inspector));
  inspector->add_panel(new WalkStatus(document_, player_, inspector));
  columns_->addWidget(new Outline(document_, *items_));
  columns_->addWidget(rows_);
  columns_->addWidget(inspector);
  columns_->setStretchFactor(1, 1);
  setCentralWidget(columns_);
  message_ = new MessageBar(stage_);
  stage_->setFocus();
}

void MainWindow::reset_layout() {
  const int letter = fontMetrics().averageCharWidth();
  const int outline = 30 * letter;
  const int inspector = 54 * letter;
  columns_->setSizes({outline, width() - outline - inspector, inspector});
  rows_->setSizes({11 * height(), 10 * height()});
}

void MainWindow::restore_layout() {
  const QSettings settings;
  resize(screen()->availableSize().boundedTo({1500, 920}));
  restoreGeometry(settings.value("window/geometry").toByteArray());
  reset_layout();
  for (const auto& [splitter, key] :
       {std::pair{columns_, "window/columns"}, {rows_, "window/rows"}}) {
    splitter->setChildrenCollapsible(false);
    splitter->restoreState(settings.value(key).toByteArray());
  }
}

void MainWindow::show_title() {
  const QString name = files_.path().isEmpty() ? "Untitled" : QFileInfo(files_.path()).fileName();
  setWindowTitle(name + "[*] – Gaitsmith");
  setWindowModified(!document_.undo_stack().isClean());
}

void MainWindow::open(const QString& path) {
  if (recording_endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive)) {
    import(path);
  } else {
    files_.open(path);
  }
}

void MainWindow::import(const QString& path) { (new ImportDialog(document_, path, this))->open(); }

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(files_.may_discard());
  QSettings settings;
  settings.setValue("window/geometry", saveGeometry());
  settings.setValue("window/columns", columns_->saveState());
  settings.setValue("window/rows", rows_->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->setAccepted(!dropped_file(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  open(dropped_file(*event));
}

}  // namespace gaitsmith
