#include "widgets/inspect/footfalls_page.h"

#include <QBoxLayout>
#include <QLabel>

#include "widgets/document/player.h"
#include "widgets/editors/footfall_diagram.h"
#include "widgets/inspect/walk_picture.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

std::vector<FootfallDiagram::Row> rows_of(const WalkPicture& walk, const Robot& robot) {
  std::vector<FootfallDiagram::Row> rows;
  for (std::size_t leg = 0; leg < walk.stances.size(); ++leg) {
    FootfallDiagram::Row& row = rows.emplace_back(readable(robot.legs[leg].name));
    for (const auto& [from, to] : walk.stances[leg]) row.down.push_back({from, to});
  }
  return rows;
}

}  // namespace

FootfallsPage::FootfallsPage(Document& document, Player& player)
    : InspectPage(document, player, false), diagram_(new FootfallDiagram), remark_(add_remark()) {
  diagram_->setObjectName("footfalls");
  static_cast<QBoxLayout*>(layout())->insertWidget(1, diagram_, 1);
  FootfallsPage::show_reason(tr("Watching the feet…"));
  connect(diagram_, &FootfallDiagram::sought, this, [this, &player](double time) {
    const std::optional<double> now = time_in_cycle();
    if (!now) return;
    // The nearest such moment that has been run.
    const double period = reference_->period();
    const double wanted = player.cursor() + time - *now;
    const double ahead = std::max(std::ceil((wanted - player.latest()) / period), 0.);
    player.seek(wanted - ahead * period);
  });
}

void FootfallsPage::analyse() {
  job().start(
      [stepper = held_stepper(), robot = robot()](const std::stop_token& stop) {
        const SettledCycle settled = settle(stepper, free_cycles, stop);
        return std::pair(walk_picture(settled, robot),
                         settled.period > 0 ? std::optional(Reference(settled)) : std::nullopt);
      },
      [this](std::pair<WalkPicture, std::optional<Reference>> result) {
        const WalkPicture& walk = result.first;
        diagram_->set_rows(rows_of(walk, *robot()), {.to = walk.period, .title = tr("Time (s)")});
        diagram_->show();
        plots().set_plots({walk.foot_paths});
        remark_->setText(walk.measures);
        reference_ = std::move(result.second);
        referenced_ = controller();
        redraw();
        move_cursor();
      });
}

void FootfallsPage::redraw() {
  if (referenced_ != controller()) return;
  phase_zero_ = reference_ ? cycle_start(*reference_, player().cursor()) : std::nullopt;
}

void FootfallsPage::move_cursor() { diagram_->set_time_cursor(time_in_cycle()); }

void FootfallsPage::show_reason(const QString& reason) {
  InspectPage::show_reason(reason);
  diagram_->hide();
  remark_->clear();
}

std::optional<double> FootfallsPage::time_in_cycle() const {
  if (!phase_zero_ || !reference_) return {};
  const double period = reference_->period();
  const double since = player().cursor() - *phase_zero_;
  return since - std::floor(since / period) * period;
}

}  // namespace gaitsmith
