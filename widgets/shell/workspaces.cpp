#include "widgets/shell/workspaces.h"

#include <QActionGroup>
#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace gaitsmith {
namespace {

class SwitchButton : public QToolButton {
 public:
  explicit SwitchButton(QAction* action) {
    setDefaultAction(action);
    setObjectName(action->objectName() + "_button");
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
  }

  QSize sizeHint() const override {
    return {fontMetrics().horizontalAdvance(text()) + 48, fontMetrics().height() + 22};
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    if (underMouse() || hasFocus()) painter.fillRect(rect(), palette().midlight());
    if (isChecked()) painter.fillRect(10, height() - 3, width() - 20, 3, palette().highlight());
    QFont face = font();
    face.setBold(isChecked());
    painter.setFont(face);
    painter.setPen(palette().color(isChecked() ? QPalette::Text : QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignCenter, text());
  }
};

}  // namespace

Workspaces::Workspaces(QWidget* parent) : QStackedWidget(parent), choices_(new QActionGroup(this)) {
  setObjectName("workspaces");
}

QAction* Workspaces::add(const QString& title, const QString& help, QWidget* workspace) {
  const int index = addWidget(workspace);
  const QString keys = "Ctrl+" + QString::number(index + 1);
  QAction* action = choices_->addAction(title);
  action->setObjectName("workspace_" + title.toLower());
  action->setToolTip(help + " (" + keys + ")");
  action->setShortcut(keys);
  action->setCheckable(true);
  action->setChecked(index == 0);
  connect(action, &QAction::triggered, this, [this, index] { setCurrentIndex(index); });
  return action;
}

QList<QAction*> Workspaces::choices() const { return choices_->actions(); }

QWidget* Workspaces::make_switch() const {
  auto* bar = new QWidget;
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins({});
  row->setSpacing(0);
  for (QAction* action : choices()) row->addWidget(new SwitchButton(action));
  return bar;
}

}  // namespace gaitsmith
