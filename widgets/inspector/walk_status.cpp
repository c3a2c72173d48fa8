#include "widgets/inspector/walk_status.h"

#include <QVBoxLayout>

#include "core/simulation/walk_measures.h"
#include "widgets/document/player.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int refresh_milliseconds = 400;  // slow enough to read

}  // namespace

WalkStatus::WalkStatus(Player& player, QWidget* parent)
    : QWidget(parent), player_(player), facts_(new Facts) {
  setObjectName("walk_status");
  setToolTip(tip_text(tr("Since the robot last stood up, or the controller last changed")));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(heading_label(tr("This walk")));
  column->addWidget(facts_);

  refresh_.setSingleShot(true);
  refresh_.setInterval(refresh_milliseconds);
  connect(&refresh_, &QTimer::timeout, this, &WalkStatus::show_measures);
  connect(&player, &Player::moved, this, [this] {
    if (player_.world().physics && !refresh_.isActive()) refresh_.start();
  });
  connect(&player, &Player::world_changed, this, &WalkStatus::show_measures);
  show_measures();
}

void WalkStatus::show_measures() {
  setVisible(player_.world().physics && player_.controller());
  if (isHidden()) return;
  Facts::List facts;
  for (const Measure& measure : measure_list(player_.measures())) {
    facts.push_back(Facts::fact_of(measure));
  }
  facts_->show_facts(facts);
}

}  // namespace gaitsmith
