// Physics against what can be worked out by hand.
#include <QFile>

#include "core/controllers/designed_gait.h"
#include "core/robot/robot_file.h"
#include "core/robot/stance.h"
#include "core/simulation/engine.h"
#include "core/simulation/physics_body.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class PhysicsTest : public QObject {
  Q_OBJECT

  static constexpr double g = 9.81;

  RobotPtr hexapod_ = built_in_robot("hexapod");
  RobotPtr quadruped_ = built_in_robot("quadruped");

  // Upwards at about 10 m/s.
  static void throw_up(PhysicsBody& body, const Robot& robot) {
    body.knock({{0, 0, 30 * robot.mass()}, 0, 0.5});
    body.advance(robot.standing_angles(), 0.7);
  }

  // How far the hexapod slides in a second, with its joints locked.
  double slide(double slope, double friction) const {
    const Terrain terrain{.kind = Terrain::Kind::slope, .slope = -slope};
    const std::vector<float> angles = hexapod_->standing_angles();
    const double z =
        ground_height(terrain, 2, 0) + standing_stance(*hexapod_).height / std::cos(slope);
    std::vector<double> start{2, 0, z, std::cos(slope / 2), 0, std::sin(slope / 2), 0};
    start.append_range(angles);
    const std::vector<double> ones(angles.size() + 1, 1);
    const std::vector<double> none(angles.size(), 0);
    const std::vector<double> locked(angles.size(), 1e6);
    Engine engine(*hexapod_);
    engine.reset(start, ones, ones);
    ContactFinder finder(*hexapod_);
    for (int step = 0; step < 240; ++step) {
      const auto contacts = finder.find(terrain, engine.frames());
      if (!engine.step({none, locked, contacts, friction}, 1.0 / 240)) return NAN;
    }
    return (engine.positions()[0] - 2) / std::cos(slope);
  }

 private Q_SLOTS:
  void the_feet_carry_the_weight() {
    for (const RobotPtr& robot : {hexapod_, quadruped_}) {
      PhysicsBody body(robot);
      for (const double seconds : {0.3, 5.0}) {
        body.advance(robot->standing_angles(), seconds);
        const BodyState& state = body.state();
        double weight = 0;
        double moment = 0;
        for (const Foot& foot : state.feet) {
          QVERIFY(foot.down);
          VERIFY_NEAR(foot.position[2], 0, 3e-4);
          weight += foot.force[2];
          moment += foot.force[2] * foot.position[0];
        }
        VERIFY_NEAR(weight / (robot->mass() * g), 1, 0.005);
        VERIFY_NEAR(moment / weight, state.centre_of_mass[0], 3e-4);
        VERIFY_NEAR(state.placement.position[2], standing_stance(*robot).height, 0.003);
        QVERIFY(state.support.size() >= 4 && state.margin > 0.05 && !state.fell);
      }
    }
  }

  void a_knee_holds_the_moment_of_its_foot() {
    PhysicsBody body(quadruped_);
    body.advance(quadruped_->standing_angles(), 2);
    const BodyState& state = body.state();
    const std::vector<float>& angles = state.dynamics->angles;
    const Vector3& force = state.feet[0].force;
    // The shank is 60 mm long, to a ball of 10 mm, and has 60 g at 25 mm.
    const double lean = angles[0] + angles[1] - state.placement.rotation[1];
    const double moment = force[2] * 0.06 * std::sin(lean) +
                          force[0] * (0.06 * std::cos(lean) + 0.01) -
                          0.06 * g * 0.025 * std::sin(lean);
    QVERIFY(moment > 0.05);
    VERIFY_NEAR(state.dynamics->torques[1], -moment, 1e-3);
    // It gives way by 0.1 rad at its stall torque of 0.9 N m.
    VERIFY_NEAR(angles[1] - quadruped_->standing_angles()[1], 0.1 * moment / 0.9, 2e-4);
  }

  void it_falls_freely_and_a_push_adds_its_impulse() {
    PhysicsBody body(quadruped_);
    throw_up(body, *quadruped_);
    const auto velocity = [&](int axis) {
      const double before = body.state().centre_of_mass[axis];
      body.advance(quadruped_->standing_angles(), 0.1);
      return (body.state().centre_of_mass[axis] - before) / 0.1;
    };
    const double rising = velocity(2);
    VERIFY_NEAR((velocity(2) - rising) / 0.1, -g, 0.01);
    QVERIFY(body.state().support.empty() && !body.state().margin);

    // It starts and ends in the middle of steps.
    body.knock({{0, 100, 0}, body.time() + 0.001, 0.005});
    velocity(1);
    VERIFY_NEAR(velocity(1), 0.5 / 1.524, 0.002);
    body.push({0, -5, 0});
    velocity(1);
    QCOMPARE(body.state().dynamics->push[1], -5);
    body.push({});
    VERIFY_NEAR(velocity(1), 0, 0.004);
  }

  void a_servo_keeps_to_its_speed_and_torque() {
    PhysicsBody body(hexapod_);
    throw_up(body, *hexapod_);
    std::vector<float> angles = hexapod_->standing_angles();
    angles[0] = 1.2F;
    const Dynamics& dynamics = *body.state().dynamics;
    double fastest = 0;
    double hardest = 0;
    for (int step = 0; step < 100; ++step) {
      const float before = dynamics.angles[0];
      body.advance(angles, 0.004);
      fastest = std::max(fastest, (dynamics.angles[0] - before) / 0.004);
      hardest = std::max<double>(hardest, dynamics.torques[0]);
    }
    VERIFY_NEAR(fastest, 6, 0.05);
    VERIFY_NEAR(hardest, 1.5, 1e-3);
    VERIFY_NEAR(dynamics.angles[0], 1.2, 0.005);
  }

  void it_slides_only_past_the_friction_angle() {
    const double slope = 20 * degree;  // its tangent is 0.364
    VERIFY_NEAR(slide(slope, 0.4), 0, 0.01);
    VERIFY_NEAR(slide(slope, 0.2), g * (std::sin(slope) - 0.2 * std::cos(slope)) / 2, 0.03);
  }

  void a_step_eight_times_smaller_gives_the_same_walk() {
    for (const auto& [robot, gait] :
         {std::pair(hexapod_, "tripod"), std::pair(quadruped_, "trot")}) {
      const auto distance = [&](double longest_step) {
        PhysicsBody body(robot, {}, longest_step);
        Stepper stepper(preset_controller(robot, gait));
        while (body.time() < 5) body.advance(stepper.step(), stepper.controller()->shape().step);
        return body.state().placement.position[0];
      };
      VERIFY_NEAR(distance(physics_step) / distance(physics_step / 8), 1, 0.05);
    }
  }

  void a_robot_that_tips_or_sinks_has_fallen() {
    PhysicsBody pushed(quadruped_);
    pushed.knock({{0, 30, 0}, 0, 0.1, 0.1});
    pushed.advance(quadruped_->standing_angles(), 2);
    QVERIFY(pushed.state().fell && !pushed.state().dynamics->blew_up);
    QVERIFY(pushed.state().placement.position[2] > 0.02);  // it lies on the ground, not in it

    Robot heavy = *hexapod_;
    heavy.body.mass = 100;
    PhysicsBody sunk(std::make_shared<Robot>(heavy));
    QVERIFY(!sunk.state().fell);
    sunk.advance(heavy.standing_angles(), 3);
    QVERIFY(sunk.state().fell);
    VERIFY_NEAR(sunk.state().placement.position[2], 0.024, 0.003);
  }

  void a_blow_up_is_a_fall_and_leaves_no_trace() {
    PhysicsBody body(quadruped_);
    for (const double force : {1e9, 1e300, std::nan("")}) {
      body.reset({.kind = Terrain::Kind::bumps});
      QVERIFY(!body.state().dynamics->blew_up);
      body.push({force, 0, -force});
      body.advance(quadruped_->standing_angles(), 0.1);
      QVERIFY(body.state().dynamics->blew_up && body.state().fell);
      VERIFY_NEAR(body.state().placement.position[0], 0, 1e-6);
    }
    QVERIFY(!QFile::exists("MUJOCO_LOG.TXT"));
  }

  void odd_robots_stand_too() {
    Robot robot = *hexapod_;
    robot.name = "'\"/><!-- &";
    robot.body.solids.clear();
    for (Leg& leg : robot.legs) {
      leg.name = robot.name;
      leg.foot_radius = 0;
      leg.joints[0].lower = leg.joints[0].upper = 0;
      for (Joint& joint : leg.joints) {
        joint.name = robot.name;
        joint.speed = 60;
        joint.link.solids.clear();
      }
    }
    PhysicsBody body(std::make_shared<Robot>(robot));
    body.advance(robot.standing_angles(), 1);
    QVERIFY(!body.state().fell);
    VERIFY_NEAR(body.state().placement.position[2], standing_stance(robot).height, 0.003);
  }
};

const bool listed = test::list_suite<PhysicsTest>();

}  // namespace gaitsmith

#include "physics_test.moc"
