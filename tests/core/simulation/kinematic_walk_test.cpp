#include "core/controllers/designed_gait.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "core/simulation/kinematic_body.h"
#include "core/simulation/walk.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class KinematicWalkTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");
  RobotPtr quadruped_ = built_in_robot("quadruped");

  // Five cycles, once it is under way.
  static Walk steady_walk(const RobotPtr& robot, const Gait& gait, const char* command = "forward",
                          double value = 1) {
    Run run(robot, std::make_shared<DesignedGait>(robot, gait));
    run.set_input("forward", 0);
    run.set_input(command, value);
    walk(run, 2 * gait.period);
    return walk(run, 5 * gait.period);
  }

 private Q_SLOTS:
  void every_preset_covers_its_stride_each_cycle_and_stays_level() {
    for (const RobotPtr& robot : {hexapod_, quadruped_}) {
      for (const std::string& name : pattern_names(*robot)) {
        const Gait gait = preset_gait(*robot, name);
        const Walk result = steady_walk(robot, gait);
        VERIFY_NEAR(result.distance, 5 * gait.stride, 0.1 * gait.stride);
        VERIFY_NEAR(result.drift, 0, 0.02 * result.distance);
        QVERIFY(!result.fell);
        for (const double z : result.log.find("z")->values) VERIFY_NEAR(z, gait.body_height, 3e-4);
        for (const double roll : result.log.find("roll")->values) VERIFY_NEAR(roll, 0, 2e-3);
        for (const double pitch : result.log.find("pitch")->values) VERIFY_NEAR(pitch, 0, 2e-3);
      }
    }
  }

  void commands_move_the_robot_their_way() {
    const Gait gait = preset_gait(*hexapod_, "tripod");
    VERIFY_NEAR(steady_walk(hexapod_, gait, "forward", -0.5).distance, -2.5 * gait.stride, 0.005);
    VERIFY_NEAR(steady_walk(hexapod_, gait, "sideways").drift, 5 * gait.stride, 0.01);
    const Walk turn = steady_walk(hexapod_, gait, "turn");
    QVERIFY(turn.heading > 1.5);
    VERIFY_NEAR(std::hypot(turn.distance, turn.drift), 0, 0.002);
    VERIFY_NEAR(steady_walk(hexapod_, gait, "forward", 0).distance, 0, 1e-9);
    QVERIFY(steady_walk(quadruped_, preset_gait(*quadruped_, "trot"), "turn", -1).heading < -0.3);
  }

  void a_gait_that_never_lifts_its_feet_goes_nowhere() {
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.lift = 0;
    VERIFY_NEAR(steady_walk(hexapod_, gait).distance, 0, 0.01);
  }

  void the_body_leans_onto_shortened_legs() {
    std::vector<float> angles = hexapod_->standing_angles();
    for (const int femur : {1, 4, 7}) angles[femur] += 0.3F;
    const auto body = make_kinematic_body(hexapod_);
    for (int step = 0; step < 20; ++step) body->advance(angles, 0.02);
    // By trigonometry, the left feet are now this much higher than the right ones, and this far.
    const auto foot = [](double femur) {
      const double tibia = femur - 100 * degree;
      return std::pair(0.112 + 0.066 * std::cos(femur) + 0.13 * std::cos(tibia),
                       0.066 * std::sin(femur) + 0.13 * std::sin(tibia));
    };
    const auto [left_y, left_z] = foot(20 * degree + 0.3);
    const auto [right_y, right_z] = foot(20 * degree);
    VERIFY_NEAR(body->state().placement.rotation[0],
                -std::atan2(left_z - right_z, left_y + right_y), 1e-5);
    QCOMPARE(std::ranges::count(body->state().feet, true, &Foot::down), 6);
  }

  void with_every_foot_behind_its_centre_of_mass_it_falls() {
    std::vector<float> angles = hexapod_->standing_angles();
    Robot nose_heavy = *hexapod_;
    nose_heavy.body.centre_of_mass = {0.25, 0, 0};
    const auto body = make_kinematic_body(std::make_shared<Robot>(nose_heavy));
    body->advance(angles, 0.02);
    QVERIFY(!body->state().fell);
    angles[0] = 1;
    angles[9] = -1;
    body->advance(angles, 0.02);
    QVERIFY(body->state().fell);
  }

  void a_hand_over_keeps_the_commands_and_moves_no_faster_than_the_servos() {
    Run run(hexapod_, preset_controller(hexapod_, "tripod"));
    run.set_input("turn", 0.5);
    walk(run, 1.7);
    const Frame before = run.frame();
    run.hand_over(preset_controller(hexapod_, "wave"), false);
    const Frame& after = run.step();
    QCOMPARE(after.inputs[1], 0.5F);
    for (std::size_t i = 0; i < after.angles.size(); ++i) {
      VERIFY_NEAR(after.angles[i], before.angles[i], 6 * (after.time - before.time) + 1e-6);
    }
  }

  void a_wrong_input_is_refused() {
    Run run(quadruped_, preset_controller(quadruped_, "trot"));
    VERIFY_CONTAINS(test::refusal([&] { run.set_input("sideways", 1); }), "forward or turn");
    VERIFY_CONTAINS(test::refusal([&] { run.set_input("turn", 2); }), "from -1 to 1");
  }
};

const bool listed = test::list_suite<KinematicWalkTest>();

}  // namespace gaitsmith

#include "kinematic_walk_test.moc"
