#include "widgets/arena/arena_lanes.h"

#include <QObject>

#include "core/controllers/reactive.h"
#include "core/controllers/reactive_actions.h"
#include "core/simulation/arena_sensors.h"
#include "widgets/arena/arena_colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

LaneSignal infrared(int sensor) {
  return {
      "IR" + QString::number(sensor + 1), infrared_colour(sensor),
      [sensor](const Frame& frame) { return frame.sensed ? frame.sensed->infrared[sensor] : -1; }};
}

LaneSignal light(const QString& name, const QColor& colour, int side) {
  return {name, colour,
          [side](const Frame& frame) { return frame.sensed ? frame.sensed->light[side] : -1; }};
}

// "TL" for "Turn left".
QString initials(const QString& label) {
  QString letters;
  for (const QString& word : label.split(' ')) letters += word.front().toUpper();
  return letters;
}

}  // namespace

ArenaLanes::ArenaLanes(const Controller* controller, const Robot& robot)
    : lanes{{infrared(2), infrared(3)},
            {infrared(1), infrared(0)},
            {light(QObject::tr("Light L"), left_colour(), 0),
             light(QObject::tr("Light R"), right_colour(), 1)}} {
  const auto* reactive = controller ? controller->as<ReactiveController>() : nullptr;
  if (!reactive) return;
  const auto state = [&](const QString& label, const QColor& colour, const std::string& name) {
    const int index = index_of(controller->shape().states, name);
    return LaneSignal{label, colour, [index](const Frame& frame) { return frame.state.at(index); }};
  };
  std::string left;
  std::string right;
  for (std::size_t leg = 0; leg < robot.legs.size(); ++leg) {
    const ReactiveLeg& role = reactive->legs()[leg];
    if (role.front) (role.left ? left : right) = robot.legs[leg].name;
  }
  lanes.push_back({state("O1", left_colour(), "O1"), state("O2", right_colour(), "O2")});
  lanes.push_back(
      {state("TL1", left_colour(), "TC_" + left), state("TR1", right_colour(), "TC_" + right)});
  lanes.push_back(
      {state("CR1", leg_colour(2), "CTr_" + right), state("FR1", leg_colour(7), "FTi_" + right)});

  for (const ReactiveAction& one : reactive_actions) {
    const QColor colour = one.name == "turn_left"    ? left_colour()
                          : one.name == "turn_right" ? right_colour()
                          : one.name == "forward"    ? leg_colour(2)
                          : one.name == "backward"   ? leg_colour(5)
                                                     : leg_colour(7);
    actions.push_back({qt_text(one.label), initials(qt_text(one.label)), colour});
  }
  const int stop = static_cast<int>(actions.size());
  actions.push_back({QObject::tr("Stop"), "S", lamp_colour()});
  action = [stop, at_lamp = index_of(controller->shape().states, "at_lamp")](const Frame& frame) {
    const int nearest = present_action(frame.state);
    return reactive_actions.at(nearest).name == "march" && frame.state.at(at_lamp) > 0 ? stop
                                                                                       : nearest;
  };
}

}  // namespace gaitsmith
