#include "widgets/reactive/network_page.h"

#include <QBoxLayout>
#include <map>

#include "core/controllers/reactive_actions.h"
#include "widgets/diagrams/diagram_view.h"
#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

NetworkPage::NetworkPage(Document& document, Player& player)
    : InspectPage(document, player, false),
      view_(new DiagramView),
      legs_(new ChoiceBox("network_legs", tr("The legs whose motor neurons are shown"))),
      facts_(new Facts) {
  view_->setObjectName("reactive_diagram");
  static_cast<QBoxLayout*>(layout())->insertWidget(1, view_, 1);
  plots().hide();
  add_control(tr("Legs"), legs_);
  add_control({}, facts_);
  add_remark()->setText(
      tr("H1 and H2 are the oscillator, H3 to H14 the phase switch. Point at a "
         "neuron for its weights."));
  connect(legs_, &QComboBox::currentIndexChanged, this, &NetworkPage::request_analysis);
}

void NetworkPage::analyse() {
  diagram_.reset();
  shown_.reset();
  const auto* const reactive = controller()->as<ReactiveController>();
  if (reactive == nullptr) return;
  std::map<int, QPoint> rows;  // the left leg and the right one
  for (int leg = 0; leg < std::ssize(robot()->legs); ++leg) {
    QPoint& row = rows[robot()->row_of(leg)];
    (robot()->legs[leg].is_left() ? row.rx() : row.ry()) = leg;
  }
  std::vector<ChoiceBox::Entry> entries;
  entries.reserve(rows.size());
  for (const auto& [row, pair] : rows) {
    entries.push_back(
        {tr("%1 and %2")
             .arg(qt_text(robot()->legs[pair.x()].name), qt_text(robot()->legs[pair.y()].name)),
         pair});
  }
  legs_->list(std::move(entries));
  const QPoint pair = legs_->currentData().toPoint();
  diagram_.emplace(*reactive, pair.x(), pair.y());
}

void NetworkPage::redraw() {
  if (!diagram_) return;
  const FramePtr frame = player().frame();
  Facts::List facts{{tr("Action"), qt_text(reactive_actions[present_action(frame->state)].label)}};
  for (const char* name : {"O1", "O2"}) {
    const float value = frame->state[index_of(controller()->shape().states, name)];
    facts.emplace_back(name, QString::number(value, 'f', 2));
  }
  facts_->show_facts(facts);
}

void NetworkPage::move_cursor() {
  const FramePtr frame = player().frame();
  if (diagram_ && std::exchange(shown_, frame) != frame) view_->set_diagram(diagram_->at(*frame));
}

}  // namespace gaitsmith
