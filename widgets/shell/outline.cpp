#include "widgets/shell/outline.h"

#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>

#include "core/controllers/family.h"
#include "widgets/document/document.h"
#include "widgets/inspector/item_status.h"
#include "widgets/shell/item_actions.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

enum Role { id_role = Qt::UserRole, detail_role, mark_role };

// An item is its name over a line of detail. Other rows hold widgets.
class RowPainter : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    if (!index.data(id_role).isValid()) return;
    const QPalette& palette = option.palette;
    const QColor accent = palette.color(QPalette::Highlight);
    const QColor panel = palette.color(QPalette::Window);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
      const bool keyboard =
          option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
      painter->setPen(keyboard ? QPen(accent) : Qt::NoPen);
      painter->setBrush(mixed(panel, accent, option.state & QStyle::State_Selected ? 0.2 : 0.06));
      painter->drawRoundedRect(QRectF(option.rect).adjusted(5.5, 1.5, -5.5, -1.5), 5, 5);
    }
    const int height = option.fontMetrics.height();
    QRect line(option.rect.left() + 12, option.rect.top() + 5, option.rect.width() - 24, height);
    const auto write = [&](const QVariant& text, const QColor& ink) {
      painter->setPen(ink);
      painter->drawText(
          line, Qt::AlignVCenter,
          option.fontMetrics.elidedText(text.toString(), Qt::ElideRight, line.width()));
    };
    write(index.data(), palette.color(QPalette::Text));
    line.translate(0, height + 1);
    if (const QVariant mark = index.data(mark_role); mark.isValid()) {
      painter->setPen(Qt::NoPen);
      painter->setBrush(mark.value<QColor>());
      painter->drawEllipse(QPointF(line.left() + 4, line.top() + height / 2.0), 3.5, 3.5);
      line.setLeft(line.left() + 13);
    }
    write(index.data(detail_role), palette.color(QPalette::PlaceholderText));
    painter->restore();
  }

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QVariant given = index.data(Qt::SizeHintRole);
    return given.isValid() ? given.toSize() : QSize(0, 2 * option.fontMetrics.height() + 12);
  }
};

// The weakest servo's.
QString least_of(const Robot& robot, double Joint::* rating, Unit unit) {
  return qt_text(shown_text(std::ranges::min(robot.joints(), {}, rating)->*rating, unit));
}

}  // namespace

Outline::Outline(Document& document, ItemActions& actions, QWidget* parent)
    : QWidget(parent),
      document_(document),
      actions_(actions),
      robot_name_(title_label()),
      robot_facts_(new Facts),
      list_(new QListWidget) {
  list_->setObjectName("outline");
  list_->setAccessibleName("Gaits and controllers");
  list_->setFrameShape(QFrame::NoFrame);
  list_->viewport()->setBackgroundRole(QPalette::Window);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  list_->setItemDelegate(new RowPainter(list_));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setEditTriggers(QAbstractItemView::DoubleClicked);
  list_->setContextMenuPolicy(Qt::ActionsContextMenu);
  list_->addActions({actions.rename, actions.duplicate, actions.remove});

  auto* robot = new QVBoxLayout;
  robot->setContentsMargins(12, 12, 12, 4);
  robot->setSpacing(8);
  robot->addWidget(robot_name_);
  robot->addWidget(robot_facts_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(robot);
  layout->addWidget(list_, 1);

  connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* row) {
    if (row) document_.select(row->data(id_role).toInt());
  });
  connect(list_, &QListWidget::itemChanged, this,
          [this](const QListWidgetItem* row) { rename(*row); });
  connect(actions.rename, &QAction::triggered, this,
          [this] { list_->editItem(list_->currentItem()); });
  connect(&document, &Document::changed, this, &Outline::show_items);
  show_items();
}

void Outline::show_robot() {
  const Robot& robot = *document_.project().robot;
  robot_name_->setText(readable(robot.name));
  robot_facts_->show_facts(
      {{"Legs", QString::number(robot.legs.size())},
       {"Joints", QString::number(robot.joints().size())},
       {"Mass", qt_text(shown_text(robot.mass(), Unit::kilogram))},
       {"Body length", qt_text(shown_text(robot.body_length(), Unit::metre))},
       {"Servo speed", least_of(robot, &Joint::speed, Unit::radian_per_second)},
       {"Servo torque", least_of(robot, &Joint::torque, Unit::newton_metre)}});
}

void Outline::show_items() {
  show_robot();
  const Project& project = document_.project();
  const QSignalBlocker blocker(list_);
  decltype(listed_) wanted;
  for (const Item& item : project.items) {
    wanted.emplace_back(item.id, find_family(item.controller->kind())->is_gait);
  }
  if (wanted != listed_ || list_->count() == 0) {
    listed_ = wanted;
    list_->clear();
    add_section(true);
    add_section(false);
  }
  for (int i = 0; i < list_->count(); ++i) {
    QListWidgetItem& row = *list_->item(i);
    const Item* item = project.find(row.data(id_role).toInt());
    if (!item) continue;
    const ItemStatus status = status_of(project, *item);
    const bool marked = !status.mark.isEmpty();
    row.setText(qt_text(item->name));
    row.setToolTip(tip_text(status.explanation));
    row.setData(detail_role, marked ? status.mark : status.family);
    row.setData(mark_role, marked ? QVariant(colour_of(status.tone, palette())) : QVariant());
    if (item == document_.selected()) {
      list_->setCurrentItem(&row, QItemSelectionModel::ClearAndSelect);
    }
  }
}

void Outline::add_section(bool gaits) {
  auto* add = new QToolButton;
  add->setObjectName(gaits ? "add_gait" : "add_controller");
  add->setText("+");
  add->setToolTip(gaits ? "Add a gait" : "Add a controller");
  add->setAccessibleName(add->toolTip());
  add->setFixedSize(22, 22);
  QMenu* menu = gaits ? actions_.add_gait : actions_.add_controller;
  connect(add, &QToolButton::clicked, menu,
          [add, menu] { menu->popup(add->mapToGlobal(add->rect().bottomLeft())); });
  auto* heading = new QWidget;
  auto* line = new QHBoxLayout(heading);
  line->setContentsMargins(12, 8, 10, 2);
  line->addWidget(heading_label(gaits ? "Gaits" : "Controllers"), 1);
  line->addWidget(add);
  add_row(heading, heading->sizeHint().height());

  const int before = list_->count();
  for (const auto& [id, is_gait] : listed_) {
    if (is_gait != gaits) continue;
    auto* row = new QListWidgetItem(list_);
    row->setData(id_role, id);
    row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
  }
  if (list_->count() > before) return;
  QLabel* hint = hint_label(gaits ? "None yet. Add a preset or a recording with +."
                                  : "None yet. Go to Train to learn one from a gait.");
  hint->setContentsMargins(12, 2, 12, 0);
  hint->setAlignment(Qt::AlignTop);
  add_row(hint, 3 * fontMetrics().height() + 4);
}

void Outline::add_row(QWidget* widget, int height) {
  auto* row = new QListWidgetItem(list_);
  row->setFlags(Qt::NoItemFlags);
  row->setSizeHint({0, height});
  list_->setItemWidget(row, widget);
}

void Outline::rename(const QListWidgetItem& row) {
  const Item item = *document_.project().find(row.data(id_role).toInt());
  const std::string name = row.text().trimmed().toStdString();
  if (name != item.name) {
    document_.edit("Rename " + qt_text(item.name),
                   [&](Project& project) { project.rename(item.id, name); });
  }
  show_items();  // a refused name goes back to the old one
}

}  // namespace gaitsmith
