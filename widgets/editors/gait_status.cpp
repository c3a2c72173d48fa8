#include "widgets/editors/gait_status.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/editors/axes.h"
#include "widgets/editors/edited_gait.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr std::array curing{"period",      "stride",       "lift",
                            "body_height", "stance_width", "foot_shift"};
constexpr int most_remedies = 3;
constexpr int tallest_list = 132;  // pixels

QIcon problem_icon() {
  QPixmap pixmap(64, 64);
  pixmap.fill(Qt::transparent);
  {
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(4, 4);
    draw_problem_mark(painter, {8, 8.5});
  }
  QIcon icon(pixmap);
  icon.addPixmap(pixmap, QIcon::Selected);
  return icon;
}

}  // namespace

GaitStatus::GaitStatus(Document& document, Player& player, QWidget* parent)
    : QWidget(parent),
      document_(document),
      player_(player),
      edited_(EditedGait::of(document)),
      facts_(new Facts),
      verdict_(new Notice),
      problems_(new QListWidget),
      fixes_(new QWidget) {
  setObjectName("gait_status");
  facts_->setObjectName("gait_facts");
  facts_->setToolTip(tip_text(
      tr("The margin is the least distance of the centre of mass inside the feet on the ground. A "
         "gait is dynamic if under three feet are down at some moment.")));
  verdict_->setObjectName("gait_verdict");
  problems_->setObjectName("problems");
  problems_->setAccessibleName(tr("Problems"));
  problems_->setToolTip(tr("Click a problem to see that leg at that moment"));
  problems_->setWordWrap(true);
  problems_->setSpacing(2);
  problems_->setIconSize({16, 16});
  problems_->setTextElideMode(Qt::ElideNone);
  problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  problems_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  problems_->setResizeMode(QListView::Adjust);
  problems_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
    connect(problems_, signal, this,
            [this](QListWidgetItem* item) { go_to(problems_->row(item)); });
  }

  auto* fixes = new QVBoxLayout(fixes_);
  fixes->setContentsMargins({});
  fixes->setSpacing(3);
  for (int index = 0; index < most_remedies; ++index) {
    QPushButton* button = buttons_.emplace_back(new QPushButton);
    button->setObjectName("remedy_" + QString::number(index));
    button->setToolTip(tr("The nearest value at which the legs and servos follow the gait"));
    fixes->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, button, index] {
      const Remedy remedy = remedies_[index];
      edited_.adjust(button->text(), {{remedy.parameter, remedy.value}});
      edited_.finish();
    });
  }

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  for (QWidget* part : std::initializer_list<QWidget*>{facts_, verdict_, problems_, fixes_}) {
    column->addWidget(part);
  }
  connect(&edited_, &EditedGait::changed, this, &GaitStatus::show_gait);
  connect(&edited_, &EditedGait::highlighted, this, [this](int leg) {
    pointing_ = false;
    if (leg < 0) problems_->clearSelection();
  });
  show_gait();
}

void GaitStatus::show_gait() {
  const bool designed = edited_.exists() && edited_.item() == document_.selected()->id;
  // With no parent yet, showing it would open a window of its own.
  if (!designed || parentWidget()) setVisible(designed);
  if (!designed) return search_.cancel();
  const GaitReport& report = edited_.report();
  facts_->show_facts(
      {{tr("Speed"), qt_text(shown_text(report.speed, Unit::metre_per_second))},
       {tr("Stability margin"),
        report.margin ? qt_text(shown_text(*report.margin, Unit::metre)) : tr("dynamic")}});
  show_problems();
  seek_remedies();
}

void GaitStatus::show_problems() {
  const std::vector<Problem>& problems = edited_.report().problems;
  if (problems.empty()) {
    verdict_->say(tr("No problems"), Notice::Tone::good);
    if (std::exchange(pointing_, false)) edited_.highlight(-1);
  } else {
    verdict_->say(problems.size() == 1 ? tr("1 problem") : tr("%1 problems").arg(problems.size()),
                  Notice::Tone::problem);
  }
  problems_->clear();
  problems_->setVisible(!problems.empty());
  const QIcon icon = problem_icon();
  for (const Problem& problem : problems) {
    problems_->addItem(new QListWidgetItem(icon, qt_text(problem.text)));
  }
  fit_list();
}

void GaitStatus::resizeEvent(QResizeEvent* /*event*/) { fit_list(); }

void GaitStatus::fit_list() {
  if (problems_->count() == 0) return;
  problems_->resize(width(), problems_->height());
  problems_->doItemsLayout();
  const int top = problems_->visualItemRect(problems_->item(0)).top();
  const int bottom = problems_->visualItemRect(problems_->item(problems_->count() - 1)).bottom();
  problems_->setFixedHeight(std::min(bottom - top + 10, tallest_list));
}

void GaitStatus::go_to(int problem) {
  const Problem chosen = edited_.report().problems[problem];
  edited_.highlight(chosen.leg);
  pointing_ = true;
  player_.seek_phase(chosen.phase);
}

void GaitStatus::seek_remedies() {
  // The buttons keep their room during a drag, but they belong to a gait that is gone.
  fixes_->setEnabled(false);
  if (std::ranges::all_of(edited_.report().problems, [](const Problem& problem) {
        return problem.kind == Problem::Kind::off_balance;
      })) {
    search_.cancel();
    return show_remedies({});
  }
  if (remedies_.empty()) fixes_->hide();
  search_.start(
      [robot = edited_.robot(), gait = edited_.gait()](const std::stop_token& stop) {
        std::vector<Remedy> found;
        for (const char* parameter : curing) {
          if (stop.stop_requested() || std::ssize(found) == most_remedies) break;
          found.append_range(remedies(*robot, gait, {parameter}));
        }
        return found;
      },
      [this](const std::vector<Remedy>& found) {
        show_remedies(found);
        if (!found.empty()) return;
        verdict_->say(
            tr("%1. No one value cures this: undo, or start from a preset.").arg(verdict_->text()),
            Notice::Tone::problem);
      });
}

void GaitStatus::show_remedies(const std::vector<Remedy>& found) {
  remedies_ = found;
  for (std::size_t index = 0; index < buttons_.size(); ++index) {
    buttons_[index]->setVisible(index < found.size());
    if (index >= found.size()) continue;
    const Parameter& parameter = edited_.parameters().at(found[index].parameter);
    // With every digit, since a rounder value might not work.
    const UnitNames unit = names_of(parameter.unit);
    buttons_[index]->setText(tr("Set the %1 to %2 %3")
                                 .arg(qt_text(parameter.label).toLower(),
                                      qt_text(number_text(found[index].value * unit.scale, 5)),
                                      qt_text(unit.shown)));
  }
  fixes_->setEnabled(true);
  fixes_->setVisible(!found.empty());
}

}  // namespace gaitsmith
