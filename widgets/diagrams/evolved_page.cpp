#include "widgets/diagrams/evolved_page.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QSlider>
#include <algorithm>

#include "core/controllers/evolved/ehw_controller.h"
#include "widgets/diagrams/diagram_view.h"
#include "widgets/diagrams/evolved_diagrams.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int following = -1;

}  // namespace

EvolvedPage::EvolvedPage(Document& document, Player& player)
    : InspectPage(document, player, false),
      view_(new DiagramView),
      leg_(new ChoiceBox("diagram_leg", tr("The leg whose signals are shown"))),
      angle_(
          new ChoiceBox("diagram_angle", tr("Each of a leg's angles has a circuit of its own."))),
      phase_(new ChoiceBox("diagram_phase", tr("Each phase has a genome of its own."))),
      step_(new QSlider(Qt::Horizontal)),
      dead_wires_(new QCheckBox(tr("Dead wires"))) {
  view_->setObjectName("diagram");
  static_cast<QBoxLayout*>(layout())->insertWidget(1, view_, 1);
  angle_->list({{angle_label(0), 0}, {angle_label(1), 1}, {angle_label(2), 2}});
  phase_->list({{tr("As it walks"), following},
                {tr("Ground"), runtime::ground_phase},
                {tr("Air"), runtime::air_phase}});
  step_->setObjectName("diagram_step");
  step_->setRange(0, runtime::phase_steps - 1);
  step_->setPageStep(1);
  step_->setToolTip(tip_text(tr("The step of the phase. Moving it holds the diagram still.")));
  dead_wires_->setToolTip(tip_text(tr("Also draw the wires of gates that no output depends on.")));
  add_control(tr("Leg"), leg_);
  add_control(tr("Angle"), angle_);
  add_control(tr("Phase"), phase_);
  add_control(tr("Step"), step_);
  add_control({}, dead_wires_);
  remark_ = add_remark();

  for (ChoiceBox* box : {leg_, angle_, phase_}) {
    connect(box, &QComboBox::currentIndexChanged, this, &EvolvedPage::request_analysis);
  }
  connect(dead_wires_, &QCheckBox::toggled, this, &EvolvedPage::request_analysis);
  connect(step_, &QSlider::valueChanged, this, [this] {
    if (shown_) phase_->choose(shown_->front());
    request_analysis();
  });
}

QString EvolvedPage::title_for(const Controller* controller) {
  if (controller == nullptr || controller->as<EvolvedController>() == nullptr) return {};
  return controller->as<EhwController>() != nullptr ? tr("Circuit") : tr("Network");
}

void EvolvedPage::analyse() {
  if (title_for(controller().get()).isEmpty()) {
    show_reason(tr("Select an evolved circuit or network to look inside it."));
    return;
  }
  std::vector<ChoiceBox::Entry> legs;
  // The controller's own legs, since the robot may have gained some since it was evolved.
  for (int index = 0; const LegMount& leg : controller()->as<EvolvedController>()->plan().legs) {
    legs.push_back({readable(leg.name), index++});
  }
  leg_->list(std::move(legs));
  const bool is_circuit = controller()->as<EhwController>() != nullptr;
  angle_->setEnabled(is_circuit);
  dead_wires_->setEnabled(is_circuit);
  plots().hide();
  view_->show();
  shown_.reset();
  move_cursor();
}

void EvolvedPage::move_cursor() {
  if (title_for(controller().get()).isEmpty() || leg_->count() == 0) return;
  const int leg = leg_->currentIndex();
  LegMoment moment{phase_->currentData().toInt(), step_->value()};
  if (moment.phase == following) {
    if (player().controller() != controller()) return;
    moment = controller()->as<EvolvedController>()->moment_of(leg, player().frame()->state);
    const QSignalBlocker quiet(step_);
    step_->setValue(moment.step);
  }
  if (const std::array now{moment.phase, moment.step}; std::exchange(shown_, now) == now) return;

  QString remark =
      (moment.phase == runtime::ground_phase ? tr("Ground, step %1") : tr("Air, step %1"))
          .arg(moment.step + 1);
  if (const auto* circuit = controller()->as<EhwController>()) {
    const CircuitUnit& unit = circuit->genome(leg, moment.phase)[angle_->currentIndex()];
    view_->set_diagram(circuit_diagram(unit, moment.phase, moment.step, dead_wires_->isChecked()));
    remark += tr("\n%1 of %2 gates live")
                  .arg(std::ranges::count(decode(unit), true, &Gate::live))
                  .arg(runtime::Circuit::gates);
  } else {
    view_->set_diagram(network_diagram(controller()->as<AnnController>()->genome(leg, moment.phase),
                                       moment.phase, moment.step));
  }
  remark_->setText(remark);
}

void EvolvedPage::show_reason(const QString& reason) {
  InspectPage::show_reason(reason);
  plots().show();
  view_->hide();
  remark_->clear();
}

}  // namespace gaitsmith
