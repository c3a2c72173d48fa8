#include "widgets/inspect/foldaway.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QPushButton>

namespace gaitsmith {

Foldaway::Foldaway(QWidget* content, const QString& title)
    : content_(content), button_(new QPushButton(title)) {
  auto* popup = new QFrame(this, Qt::Popup);
  popup->setFrameShape(QFrame::StyledPanel);
  popup->setAttribute(Qt::WA_NoMouseReplay);
  (new QHBoxLayout(popup))->setContentsMargins(6, 6, 2, 5);
  popup_ = popup;
  button_->setObjectName("unfold");
  button_->setFixedWidth(fontMetrics().horizontalAdvance(title) + 16);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(button_);
  set_folded(false);
  connect(button_, &QPushButton::clicked, this, [this] {
    popup_->adjustSize();
    popup_->move(mapToGlobal(rect().topRight()) - popup_->rect().bottomRight());
    popup_->show();
  });
}

void Foldaway::set_folded(bool folded) {
  QWidget* const home = folded ? popup_ : this;
  if (content_->parentWidget() == home) return;
  popup_->hide();
  home->layout()->addWidget(content_);
  content_->show();
  button_->setVisible(folded);
}

}  // namespace gaitsmith
