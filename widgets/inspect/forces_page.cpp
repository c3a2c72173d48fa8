#include "widgets/inspect/forces_page.h"

#include <QLabel>
#include <QPushButton>
#include <algorithm>

#include "widgets/document/player.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double cycles_shown = 3;

using Frames = std::vector<FramePtr>;

// Every frame is one of physics.
template <class Read>
PlotSeries series_of(const Frames& frames, const QString& name, const QColor& colour, Read read) {
  PlotSeries series{.name = name, .colour = colour};
  for (const FramePtr& frame : frames) {
    series.x.push_back(frame->time);
    series.y.push_back(read(frame->body));
  }
  // An empty plot would not take the mouse, and the user could never pan back.
  if (frames.empty()) series.x = series.y = {qQNaN()};
  return series;
}

Plot torque_plot(const Frames& frames, const Robot& robot, int leg) {
  Plot plot{.y = {QObject::tr("Servo torque"), Unit::newton_metre}};
  double rating = 0;
  for (int number = 0; const Joint& joint : robot.legs[leg].joints) {
    const int index = robot.first_joint(leg) + number;
    plot.series.push_back(
        series_of(frames, readable(joint.name), leg_colour(number++),
                  [index](const BodyState& body) { return body.dynamics->torques[index]; }));
    rating = std::max(rating, joint.torque);
  }
  plot.guides = {{QObject::tr("Stall"), Qt::Horizontal, rating}, {{}, Qt::Horizontal, -rating}};
  plot.y.range = {-1.2 * rating, 1.2 * rating};
  return plot;
}

Plot force_plot(const Frames& frames, const Robot& robot) {
  Plot plot{.y = {QObject::tr("Upward force on the foot"), Unit::newton}};
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    plot.series.push_back(
        series_of(frames, readable(robot.legs[leg].name), leg_colour(leg),
                  [leg](const BodyState& body) { return body.feet[leg].force[2]; }));
  }
  return plot;
}

Plot attitude_plot(const Frames& frames) {
  Plot plot{.y = {QObject::tr("Attitude"), Unit::radian}};
  for (int axis = 0; const QString& name : {QObject::tr("Roll"), QObject::tr("Pitch")}) {
    plot.series.push_back(series_of(frames, name, leg_colour(axis), [axis](const BodyState& body) {
      return body.placement.rotation[axis];
    }));
    ++axis;
  }
  return plot;
}

}  // namespace

ForcesPage::ForcesPage(Document& document, Player& player)
    : InspectPage(document, player, true),
      leg_(new ChoiceBox("forces_leg", tr("The leg whose servos are plotted"))),
      turn_on_(new QPushButton(tr("Turn physics on"))) {
  turn_on_->setObjectName("turn_physics_on");
  add_control(tr("Leg"), leg_);
  add_control({}, turn_on_);
  add_remark()->setText(
      tr("The dotted lines are the stall torque. A click on a plot pauses at that moment."));
  connect(turn_on_, &QPushButton::clicked, this, [&player] { player.set_physics(true); });
  connect(leg_, &QComboBox::currentIndexChanged, this, &ForcesPage::request_redraw);
  connect(&plots(), &PlotRow::clicked, &player, &Player::seek);
  connect(&plots(), &PlotRow::view_changed, this, &ForcesPage::request_redraw);
}

void ForcesPage::analyse() {
  std::vector<ChoiceBox::Entry> legs;
  for (const Leg& leg : robot()->legs) legs.push_back({readable(leg.name), qt_text(leg.name)});
  leg_->list(std::move(legs));
}

void ForcesPage::redraw() {
  turn_on_->setVisible(!player().world().physics);
  if (!player().world().physics) return show_reason(tr("Torques and forces need physics."));
  const Interval window =
      window_.follow(player(), plots(), cycles_shown * std::clamp(cycle_time(), 0.7, 4.0));
  const double step = controller()->shape().step;
  const Frames frames = player().frames(window.from - step, window.to + step);
  std::vector<Plot> list{torque_plot(frames, *robot(), leg_->currentIndex()),
                         force_plot(frames, *robot()), attitude_plot(frames)};
  for (Plot& plot : list) plot.x = {.label = tr("Time"), .unit = Unit::second, .range = window};
  plots().set_plots(std::move(list));
}

void ForcesPage::move_cursor() {
  for (PlotView* view : plots().views()) view->set_cursor(player().cursor());
}

}  // namespace gaitsmith
