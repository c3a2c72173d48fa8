#include "widgets/inspector/walk_status.h"

#include <QLabel>
#include <QVBoxLayout>

#include "core/simulation/walk_measures.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int refresh_milliseconds = 400;  // slow enough to read

}  // namespace

WalkStatus::WalkStatus(const Document& document, Player& player, QWidget* parent)
    : QWidget(parent),
      document_(document),
      player_(player),
      heading_(heading_label({})),
      facts_(new Facts) {
  setObjectName("walk_status");
  setToolTip(tip_text(tr("Since the robot last stood up, or the controller last changed")));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  heading_->setObjectName("walk_heading");
  column->addWidget(heading_);
  column->addWidget(facts_);

  refresh_.setSingleShot(true);
  refresh_.setInterval(refresh_milliseconds);
  connect(&refresh_, &QTimer::timeout, this, &WalkStatus::show_measures);
  for (const auto signal : {&Player::moved, &Player::run_changed}) {
    connect(&player, signal, this, [this] {
      if (player_.world().physics && !refresh_.isActive()) refresh_.start();
    });
  }
  connect(&player, &Player::world_changed, this, &WalkStatus::show_measures);
  show_measures();
}

void WalkStatus::show_measures() {
  setVisible(player_.world().physics && player_.controller());
  if (isHidden()) return;
  const Item* item = document_.selected();
  const bool is_selected = item != nullptr && item->controller == player_.controller();
  heading_->setText(is_selected ? tr("This walk") : tr("The training's preview"));
  Facts::List facts;
  for (const Measure& measure : measure_list(player_.measures())) {
    facts.push_back(Facts::fact_of(measure));
  }
  facts_->show_facts(facts);
}

}  // namespace gaitsmith
