#include "widgets/inspect/robustness_page.h"

#include <QBoxLayout>

#include "widgets/document/document.h"
#include "widgets/inspect/robustness_view.h"
#include "widgets/theme/parts.h"

namespace gaitsmith {

RobustnessPage::RobustnessPage(Document& document) {
  auto* view = new RobustnessView;
  view->setObjectName("robustness");
  QLabel* remark = text_label();
  remark->setObjectName("remark");
  auto* side = new QWidget;
  side->setFixedWidth(fontMetrics().averageCharWidth() * 27);
  side->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins({});
  column->addWidget(remark);
  column->addWidget(
      hint_label(tr("A trial is 10 s of bumps, pushes and noise. To pass it takes a "
                    "real walk, at half a body length a second or more.")));
  column->addStretch(1);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 4, 4, 4);
  row->addWidget(side);
  row->addWidget(view, 1);

  const auto follow = [&document, view] {
    const Item* item = document.selected();
    view->set_subject({document.project().robot, item == nullptr ? nullptr : item->controller});
  };
  connect(view, &RobustnessView::summarised, remark, &QLabel::setText);
  connect(&document, &Document::changed, this, follow);
  follow();
}

}  // namespace gaitsmith
