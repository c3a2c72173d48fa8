#include "widgets/inspect/inspect_workspace.h"

#include "widgets/diagrams/evolved_page.h"
#include "widgets/document/player.h"
#include "widgets/hysteresis/hysteresis_page.h"
#include "widgets/inspect/compare_page.h"
#include "widgets/inspect/foldaway.h"
#include "widgets/inspect/footfalls_page.h"
#include "widgets/inspect/forces_page.h"
#include "widgets/inspect/kick_bar.h"
#include "widgets/inspect/portrait_page.h"
#include "widgets/inspect/recovery_page.h"
#include "widgets/inspect/robustness_page.h"
#include "widgets/inspect/signals_page.h"
#include "widgets/inspect/steps_page.h"
#include "widgets/reactive/drive_page.h"
#include "widgets/reactive/network_page.h"

namespace gaitsmith {

InspectWorkspace::InspectWorkspace(Document& document, Player& player, QWidget* parent)
    : QTabWidget(parent) {
  setObjectName("inspect_workspace");
  setDocumentMode(true);
  const auto add = [this](QWidget* page, const char* name, const QString& title,
                          const QString& help) {
    page->setObjectName(name);
    setTabToolTip(addTab(page, title), help);
  };
  auto* signals_page = new SignalsPage(document, player);
  auto* portrait = new PortraitPage(document, player);
  add(signals_page, "signals_page", tr("Signals"),
      tr("Outputs, states and inputs against time. A click on a plot goes to that moment."));
  add(portrait, "portrait_page", tr("Portrait"), tr("Two or three signals against each other"));
  add(new RecoveryPage(document, player), "recovery_page", tr("Recovery"),
      tr("How long it takes to come back to its cycle after kicks"));
  add(new StepsPage(document, player), "steps_page", tr("Input steps"),
      tr("What it does when an input jumps"));
  add(new HysteresisPage(document, player), "hysteresis_page", tr("Hysteresis"),
      tr("Where a signal switches as an input or a parameter is swept up and down"));
  add(new FootfallsPage(document, player), "footfalls_page", tr("Footfalls"),
      tr("When each foot is down, and the path that it takes"));
  add(new ForcesPage(document, player), "forces_page", tr("Forces"),
      tr("The servos' torques, the forces on the feet and the body's attitude, in physics"));
  add(new RobustnessPage(document), "robustness_page", tr("Robustness"),
      tr("The pass rate against the height of bumps and the size of pushes"));
  add(new ComparePage(document, player), "compare_page", tr("Compare"),
      tr("Several gaits and controllers in one table, with their paths"));
  auto* inside = new EvolvedPage(document, player);
  add(inside, "evolved_page", {}, tr("The evolved controller's inside, with its present signals"));
  auto* network = new NetworkPage(document, player);
  add(network, "network_page", tr("Network"), tr("The neurons, with their present activity"));
  auto* drive = new DrivePage(player);
  add(drive, "drive_page", tr("Drive"), tr("Drive it by hand, or turn it over"));
  auto* kick_bar = new KickBar(player);
  auto* corner = new Foldaway(kick_bar, tr("Kick…"));
  setCornerWidget(corner);
  const auto offer_inside = [=, this, &player] {
    const QString title = EvolvedPage::title_for(player.controller().get());
    setTabText(indexOf(inside), title);
    setTabVisible(indexOf(inside), !title.isEmpty());
    const bool reactive = player.controller() && player.controller()->as<ReactiveController>();
    setTabVisible(indexOf(network), reactive);
    setTabVisible(indexOf(drive), reactive);
    corner->set_folded(reactive || !title.isEmpty());  // the family's tabs need the room
  };
  connect(&player, &Player::run_changed, this, offer_inside);
  offer_inside();

  connect(kick_bar, &KickBar::kicked, this, [=, this](int leg) {
    if (leg >= 0) portrait->prefer_leg(leg);
    if (currentWidget() != signals_page) setCurrentWidget(portrait);
  });
}

}  // namespace gaitsmith
