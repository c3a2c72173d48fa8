#include <format>

#include "core/controllers/reactive.h"
#include "core/controllers/reactive_actions.h"
#include "core/robot/robot_file.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/run.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

// Forward and left in tenths of a body length, and to the left in tens of degrees, in each cycle.
Vector3 motion_of(const RobotPtr& robot, int action, bool physics) {
  constexpr int settling = 127;  // steps: 4 cycles
  constexpr int cycles = 6;
  Run run(robot, reactive_family().make(robot), {.physics = physics});
  run.set_input("action", action + 1);
  for (int step = 0; step < settling; ++step) run.step();
  const double length = 0.1 * robot->body_length() * cycles;
  Vector3 motion{};
  for (int step = 0; step < std::lround(cycles * 31.77); ++step) {
    const Placement from = run.frame().body.placement;
    const Placement& to = run.step().body.placement;
    const double x = to.position[0] - from.position[0];
    const double y = to.position[1] - from.position[1];
    const double yaw = from.rotation[2];
    motion[0] += (x * std::cos(yaw) + y * std::sin(yaw)) / length;
    motion[1] += (y * std::cos(yaw) - x * std::sin(yaw)) / length;
    motion[2] += (to.rotation[2] - yaw) / (10 * degree * cycles);
  }
  return motion;
}

int index_named(std::string_view name) {
  return static_cast<int>(std::ranges::find(reactive_actions, name, &ReactiveAction::name) -
                          reactive_actions.begin());
}

Vector3 meaning_of(std::string_view name) {
  const double side = name.ends_with("left") ? 1 : name.ends_with("right") ? -1 : 0;
  if (name.starts_with("turn")) return {0, 0, side};
  return {name.starts_with("forward") ? 1. : name.starts_with("backward") ? -1. : 0., side, 0};
}

// Every joint turns the other way, or only those on the left.
RobotPtr with_axes_reversed(Robot robot, bool only_left) {
  for (Leg& leg : robot.legs) {
    if (only_left && !leg.is_left()) continue;
    for (Joint& joint : leg.joints) {
      for (double& part : joint.axis) part = -part;
      std::tie(joint.lower, joint.upper) = std::pair(-joint.upper, -joint.lower);
      joint.standing = -joint.standing;
    }
  }
  return std::make_shared<Robot>(std::move(robot));
}

// The hexapod's front legs, repeated along its body.
RobotPtr with_rows(const Robot& hexapod, int rows) {
  Robot robot{hexapod.name, hexapod.body};
  for (const int front : {0, 3}) {
    for (int row = 0; row < rows; ++row) {
      Leg& leg = robot.legs.emplace_back(hexapod.legs[front]);
      leg.joints.front().origin.position[0] *= 1 - 2.0 * row / (rows - 1);
      leg.name += std::to_string(row);
      for (Joint& joint : leg.joints) joint.name += std::to_string(row);
    }
  }
  return std::make_shared<Robot>(std::move(robot));
}

}  // namespace

class ReactiveWalkTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");

 private Q_SLOTS:
  void each_action_moves_the_body_as_its_name_says_data() {
    QTest::addColumn<int>("legs");
    QTest::addColumn<bool>("physics");
    for (const int legs : {6, 4}) {
      QTest::addRow("%d legs in kinematics", legs) << legs << false;
      QTest::addRow("%d legs in physics", legs) << legs << true;
    }
  }

  void each_action_moves_the_body_as_its_name_says() {
    QFETCH(const int, legs);
    QFETCH(const bool, physics);
    const RobotPtr robot = legs == 6 ? hexapod_ : with_rows(*hexapod_, legs / 2);
    for (int action = 0; action < std::ssize(reactive_actions); ++action) {
      const std::string_view name = reactive_actions[action].name;
      const Vector3 motion = motion_of(robot, action, physics);
      const std::string figures = std::format("{}: {:.3f} and {:.3f} body lengths, {:.1f} degrees",
                                              name, motion[0] / 10, motion[1] / 10, motion[2] * 10);
      if (qEnvironmentVariableIsSet("GAITSMITH_FULL")) qInfo("%s", figures.c_str());
      const Vector3 meant = meaning_of(name);
      double wanted = 0;
      double unwanted = 0;
      for (int axis = 0; axis < 3; ++axis) {
        double& sum = meant[axis] != 0 ? wanted : unwanted;
        sum = std::hypot(sum, motion[axis]);
        QVERIFY2(meant[axis] == 0 || meant[axis] * motion[axis] >= 1, figures.c_str());
      }
      QVERIFY2(unwanted < 0.3 * std::max(wanted, 1.0), figures.c_str());
    }
  }

  void eight_legs_walk_turn_and_step_sideways_in_physics() {
    const RobotPtr robot = with_rows(*hexapod_, 4);
    QVERIFY(motion_of(robot, index_named("forward"), true)[0] > 1);
    QVERIFY(motion_of(robot, index_named("turn_left"), true)[2] > 1);
    QVERIFY(motion_of(robot, index_named("sideways_left"), true)[1] > 1);
  }

  void it_walks_the_same_whichever_way_the_axes_point() {
    const int forward_left = index_named("forward_left");
    const Vector3 usual = motion_of(hexapod_, forward_left, false);
    for (const bool only_left : {false, true}) {
      const Vector3 motion =
          motion_of(with_axes_reversed(*hexapod_, only_left), forward_left, false);
      for (int axis = 0; axis < 3; ++axis) VERIFY_NEAR(motion[axis], usual[axis], 1e-3);
    }
  }

  void a_robot_that_is_turned_over_in_physics_keeps_still() {
    Run run(hexapod_, reactive_family().make(hexapod_), {.physics = true});
    for (int step = 0; step < 100; ++step) run.step();
    QCOMPARE(reactive_actions[present_action(run.frame().state)].name, "forward");
    dynamic_cast<PhysicsBody&>(run.body()).turn_over();
    for (int step = 0; step < 100; ++step) run.step();
    const Frame lying = run.frame();
    QVERIFY(!lying.body.dynamics->blew_up);
    VERIFY_NEAR(std::abs(lying.body.placement.rotation[0]), pi, 0.3);
    QCOMPARE(reactive_actions[present_action(lying.state)].name, "reflex");
    for (int step = 0; step < 16; ++step) run.step();
    for (std::size_t joint = 0; joint < lying.angles.size(); ++joint) {
      VERIFY_NEAR(run.frame().angles[joint], lying.angles[joint], 1e-3);
    }
  }
};

const bool listed = test::list_suite<ReactiveWalkTest>();

}  // namespace gaitsmith

#include "reactive_walk_test.moc"
