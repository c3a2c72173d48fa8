#include "widgets/import/binding_table.h"

#include <QComboBox>
#include <QEvent>
#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "widgets/theme/text.h"

namespace gaitsmith {

BindingTable::BindingTable(RobotPtr robot, QWidget* parent)
    : QWidget(parent),
      robot_(std::move(robot)),
      table_(new QTableWidget(0, 2)),
      by_name_(new QPushButton("By Name")) {
  table_->setHorizontalHeaderLabels({"Column", "Drives joint"});
  table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  table_->setColumnWidth(1, 20 * fontMetrics().averageCharWidth());
  table_->setWordWrap(false);
  table_->setTextElideMode(Qt::ElideMiddle);
  table_->verticalHeader()->hide();
  table_->setShowGrid(false);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setFocusPolicy(Qt::NoFocus);
  table_->setTabKeyNavigation(false);
  by_name_->setObjectName("bind_by_name");
  auto* in_order = new QPushButton("In Order");
  in_order->setObjectName("bind_in_order");
  in_order->setToolTip("The first column drives the first joint, and so on");
  auto* none = new QPushButton("None");
  none->setObjectName("bind_none");
  none->setToolTip("It can still be plotted, learned and exported");
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : {by_name_, in_order, none}) buttons->addWidget(button);
  offer(by_name_, proposed_);
  offer(in_order, in_order_);
  offer(none, none_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(buttons);
  layout->addWidget(table_);
}

void BindingTable::offer(QPushButton* button, const Binding& binding) {
  button->setAutoDefault(false);
  connect(button, &QPushButton::clicked, this, [this, &binding] {
    set_binding(binding);
    Q_EMIT edited();
  });
}

void BindingTable::set_columns(const Cycle& cycle) {
  proposed_ = propose_binding(cycle, *robot_);
  by_name_->setEnabled(!proposed_.empty());
  by_name_->setToolTip(proposed_.empty() ? "No column has the name of a joint"
                                         : "Each column drives the joint of its name");
  in_order_.clear();
  for (const Joint* joint : robot_->joints()) in_order_.push_back(joint->name);

  const auto count = static_cast<int>(cycle.tracks.size());
  table_->setRowCount(count);
  choices_.resize(count);
  for (int row = 0; row < count; ++row) {
    const QString column = qt_text(cycle.tracks[row].name);
    table_->setItem(row, 0, new QTableWidgetItem(column));
    table_->item(row, 0)->setToolTip(tip_text(column));
    if (choices_[row]) continue;
    QComboBox* choice = choices_[row] = new QComboBox;
    choice->setObjectName("joint_of_column_" + QString::number(row));
    choice->setAccessibleName(column);
    choice->setFocusPolicy(Qt::StrongFocus);
    choice->installEventFilter(this);
    choice->addItem("None");
    for (const std::string& joint : in_order_) choice->addItem(readable(joint), qt_text(joint));
    table_->setCellWidget(row, 1, choice);
    connect(choice, &QComboBox::activated, this, [this, choice](int index) {
      for (QComboBox* other : choices_) {
        if (other != choice && other->currentIndex() == index) other->setCurrentIndex(0);
      }
      Q_EMIT edited();
    });
  }
}

void BindingTable::set_binding(const Binding& binding) {
  for (std::size_t row = 0; row < choices_.size(); ++row) {
    const int index = row < binding.size() ? choices_[row]->findData(qt_text(binding[row])) : 0;
    choices_[row]->setCurrentIndex(std::max(index, 0));
  }
}

Binding BindingTable::binding() const {
  Binding binding;
  for (const QComboBox* choice : choices_) {
    binding.push_back(choice->currentData().toString().toStdString());
  }
  return std::ranges::all_of(binding, &std::string::empty) ? Binding() : binding;
}

bool BindingTable::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::Wheel) return QWidget::eventFilter(watched, event);
  event->ignore();  // so that it scrolls the table
  return true;
}

}  // namespace gaitsmith
