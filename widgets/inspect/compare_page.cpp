#include "widgets/inspect/compare_page.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

#include "core/base/files.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/inspector/number_box.h"
#include "widgets/plots/figure.h"
#include "widgets/plots/path_plots.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"
#include "widgets/viewport/world_bar.h"

namespace gaitsmith {
namespace {

constexpr int id_role = Qt::UserRole;
constexpr double longest_walk = 600;  // s

}  // namespace

ComparePage::ComparePage(Document& document, Player& player)
    : document_(document),
      player_(player),
      items_(new QListWidget),
      seconds_(new NumberBox(Unit::second)),
      view_(new ChoiceBox("compare_view", tr("What is shown of the walks"))),
      save_(new QPushButton(tr("Save CSV…"))),
      remark_(hint_label()),
      table_(new QTableWidget),
      plots_(new PlotRow) {
  table_->setObjectName("compare_table");
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table_->horizontalHeader()->setMinimumSectionSize(fontMetrics().averageCharWidth() * 15);
  table_->horizontalHeader()->setTextElideMode(Qt::ElideRight);
  table_->verticalHeader()->setMinimumSectionSize(fontMetrics().height());
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
  table_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  table_->setWordWrap(false);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 4, 4, 4);
  row->addWidget(make_controls());
  row->addWidget(table_, 3);
  row->addWidget(plots_, 2);

  const auto again = [this] { throttle_.request(); };
  connect(&document, &Document::replaced, this, [this] { unticked_.clear(); });
  connect(&document, &Document::changed, this, again);
  connect(&player, &Player::world_changed, this, again);
  connect(seconds_, &QDoubleSpinBox::valueChanged, this, again);
  connect(items_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* row) {
    const int id = row->data(id_role).toInt();
    unticked_.insert(id);
    if (row->checkState() == Qt::Checked) unticked_.erase(id);
    throttle_.request();
  });
  connect(view_, &QComboBox::currentIndexChanged, this, &ComparePage::show_walks);
  connect(save_, &QPushButton::clicked, this, &ComparePage::choose_file);
  connect(&job_, &Job::running_changed, this,
          [this](bool running) { save_->setEnabled(!running && !walks_.empty()); });
  connect(&job_, &Job::failed, this, [this](const QString& message) {
    walks_.clear();
    show_walks();
    plots_->set_hint(message);
  });
  show_walks();
}

QWidget* ComparePage::make_controls() {
  items_->setObjectName("compare_items");
  items_->setAccessibleName(tr("Gaits and controllers to compare"));
  items_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  items_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  seconds_->setObjectName("compare_seconds");
  seconds_->setToolTip(tr("How long each one walks"));
  seconds_->set_stored_range(1, longest_walk);
  seconds_->set_stored(real_walk_seconds);
  view_->addItems({tr("Table and paths"), tr("Height and attitude")});
  save_->setObjectName("compare_save");
  save_->setToolTip(tr("Write the table to a file"));
  remark_->setObjectName("remark");

  auto* side = new QWidget;
  side->setFixedWidth(fontMetrics().averageCharWidth() * 27);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins({});
  column->setSpacing(3);
  column->addWidget(items_, 1);
  for (QWidget* part : std::initializer_list<QWidget*>{remark_, seconds_, view_, save_}) {
    column->addWidget(part);
  }
  return side;
}

void ComparePage::showEvent(QShowEvent* /*event*/) { throttle_.request(); }

void ComparePage::hideEvent(QHideEvent* /*event*/) { job_.cancel(); }

// The rows are reused, so that the list keeps its place and its current row.
void ComparePage::list_items() {
  const QSignalBlocker quiet(items_);
  const Project& project = document_.project();
  int count = 0;
  for (const Item& item : project.items) {
    if (!drives(*item.controller, *project.robot)) continue;
    if (count == items_->count()) items_->addItem(QString());
    QListWidgetItem& row = *items_->item(count++);
    row.setText(qt_text(item.name));
    row.setData(id_role, item.id);
    row.setCheckState(unticked_.contains(item.id) ? Qt::Unchecked : Qt::Checked);
  }
  while (items_->count() > count) delete items_->takeItem(count);
}

void ComparePage::compare() {
  if (!isVisible()) return;
  list_items();
  std::vector<Walker> walkers;
  for (int row = 0; row < items_->count(); ++row) {
    const Item& item = *document_.project().find(items_->item(row)->data(id_role).toInt());
    if (!unticked_.contains(item.id)) walkers.push_back({item.name, item.controller});
  }
  const World world{player_.world().physics, player_.world().terrain};  // without the arena
  remark_->setText(tr("Walking…"));
  job_.start(
      [robot = document_.project().robot, walkers, world,
       seconds = seconds_->stored()](const std::stop_token& stop) {
        return compare_walks(robot, walkers, world, seconds, stop);
      },
      [this, world](std::vector<ComparedWalk> walks) {
        walks_ = std::move(walks);
        remark_->setText(world.physics ? tr("In physics, on %1.").arg(ground_text(world))
                                       : tr("Kinematic. Physics adds torques and energy."));
        show_walks();
      });
}

void ComparePage::show_walks() {
  const bool tabled = view_->currentIndex() == 0;
  table_->setVisible(tabled && !walks_.empty());
  if (walks_.empty()) return plots_->set_hint(tr("Tick the gaits and controllers to compare."));
  fill_table();
  std::vector<NamedPath> paths;
  paths.reserve(walks_.size());
  for (int index = 0; const ComparedWalk& walk : walks_) {
    paths.push_back({qt_text(walk.name), leg_colour(index++), walk.path});
  }
  const std::vector<Plot> plots = path_plots(paths);
  plots_->set_plots(tabled ? std::vector{plots.front()}
                           : std::vector(plots.begin() + 1, plots.end()));
}

void ComparePage::fill_table() {
  table_->setColumnCount(static_cast<int>(walks_.size()));
  for (int column = 0; const ComparedWalk& walk : walks_) {
    auto* heading = new QTableWidgetItem(qt_text(walk.name));
    heading->setToolTip(tip_text(heading->text()));
    heading->setForeground(leg_colour(column));
    table_->setHorizontalHeaderItem(column, heading);
    const std::vector<Measure> measures = measure_list(walk.measures);
    table_->setRowCount(static_cast<int>(measures.size()));
    for (int row = 0; const Measure& measure : measures) {
      const auto [label, value] = Facts::fact_of(measure);
      table_->setVerticalHeaderItem(row, new QTableWidgetItem(label));
      auto* cell = new QTableWidgetItem(value);
      cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      table_->setItem(row++, column, cell);
    }
    ++column;
  }
}

void ComparePage::choose_file() {
  ask_and_save(this, tr("Save Comparison"), "comparison.csv",
               [text = comparison_csv(walks_)](const QString& path) {
                 write_file(path.toStdString(), text);
               });
}

}  // namespace gaitsmith
