#include "core/controllers/designed_gait.h"

#include <algorithm>
#include <rapidcheck.h>

#include "core/gait/check.h"
#include "core/gait/presets.h"
#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "core/robot/stance.h"
#include "core/runtime/leg.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class DesignedGaitTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");
  RobotPtr quadruped_ = built_in_robot("quadruped");

  std::vector<Problem> problems_with(double Gait::* field, double value) const {
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.*field = value;
    return check_gait(*hexapod_, gait).problems;
  }

 private Q_SLOTS:
  void inverse_kinematics_undoes_forward_kinematics_on_any_mount() {
    QVERIFY(rc::check([&] {
      const auto between = [](double low, double high) {
        return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000;
      };
      Robot robot = *rc::gen::arbitrary<bool>() ? *hexapod_ : *quadruped_;
      Leg& leg = robot.legs[0];
      leg.joints[0].origin.rotation = {between(-3, 3), between(-3, 3), between(-3, 3)};
      leg.joints[1].origin.position[1] += between(-0.02, 0.02);
      if (*rc::gen::arbitrary<bool>()) {  // the same knee, with its axis the other way
        Joint& knee = leg.joints.back();
        knee.axis[1] *= -1;
        std::tie(knee.lower, knee.upper, knee.standing) =
            std::tuple(-knee.upper, -knee.lower, -knee.standing);
      }
      std::vector<float> angles = robot.standing_angles();
      for (float& angle : angles) angle += static_cast<float>(between(-0.3, 0.3));

      const Eigen::Vector3d foot = posture_of(robot, angles).feet[0];
      std::array<double, 3> solved{};
      RC_ASSERT(runtime::Leg::solve(leg_table(leg).data(), foot.data(), solved.data()) == 0);
      for (std::size_t i = 0; i < leg.joints.size(); ++i) {
        RC_ASSERT(std::abs(solved[i] - angles[i]) < 1e-4);
      }
    }));
  }

  void a_leg_with_no_closed_form_is_named() {
    Leg leg = hexapod_->legs[2];
    leg.joints[2].axis = {1, 0, 0};
    VERIFY_CONTAINS(test::refusal([&] { leg_table(leg); }), "leg LR");
  }

  void presets_have_the_textbook_footfalls() {
    const auto twelfths = [](const Robot& robot, const char* pattern) {
      QList<long> phases;
      for (const Footfall& footfall : pattern_footfalls(robot, pattern)) {
        phases << std::lround(12 * footfall.phase) % 12;
      }
      return phases;
    };
    // LF, LM, LR, RF, RM, RR
    QCOMPARE(twelfths(*hexapod_, "tripod"), QList<long>({0, 6, 0, 6, 0, 6}));
    QCOMPARE(twelfths(*hexapod_, "tetrapod"), QList<long>({8, 4, 0, 0, 8, 4}));
    QCOMPARE(twelfths(*hexapod_, "ripple"), QList<long>({8, 4, 0, 2, 10, 6}));
    QCOMPARE(twelfths(*hexapod_, "wave"), QList<long>({4, 2, 0, 10, 8, 6}));
    // LF, LR, RF, RR
    QCOMPARE(twelfths(*quadruped_, "walk"), QList<long>({3, 0, 9, 6}));
    QCOMPARE(twelfths(*quadruped_, "trot"), QList<long>({6, 0, 0, 6}));
    QCOMPARE(twelfths(*quadruped_, "pace"), QList<long>({0, 0, 6, 6}));
    QCOMPARE(twelfths(*quadruped_, "bound"), QList<long>({6, 0, 6, 0}));
    VERIFY_CONTAINS(test::refusal([&] { preset_gait(*hexapod_, "trot"); }), "ripple or wave");
  }

  void the_legs_follow_every_preset_and_only_two_legged_support_is_dynamic() {
    for (const RobotPtr& robot : {hexapod_, quadruped_}) {
      for (const std::string& name : pattern_names(*robot)) {
        const Gait gait = preset_gait(*robot, name);
        const GaitReport report = check_gait(*robot, gait);
        const bool topples = name == "pace" || name == "bound";
        QCOMPARE(report.problems.size(), topples ? 1 : 0);
        if (topples) VERIFY_CONTAINS(report.problems[0].text, "topples");
        QCOMPARE(report.dynamic, name == "trot" || name == "pace" || name == "bound");
        QCOMPARE(pattern_of(*robot, gait), name);
      }
    }
  }

  void the_feet_follow_the_designed_path() {
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.stride = 0.08;
    gait.lift = 0.03;
    gait.body_height = 0.1;
    gait.stance_width = 0.38;
    gait.peak = 0.25;
    const Cycle cycle = DesignedGait(hexapod_, gait).cycle();
    const auto foot_at = [&](double phase) {
      std::vector<float> angles;
      angles.reserve(cycle.tracks.size());
      for (const auto& track : cycle.tracks) angles.push_back(static_cast<float>(track.at(phase)));
      return posture_of(*hexapod_, angles).feet[0];
    };
    VERIFY_NEAR(foot_at(0).x(), 0.14, 1e-5);
    VERIFY_NEAR(foot_at(0.5).x(), 0.10, 1e-5);
    VERIFY_NEAR(foot_at(0.3).y(), 0.19, 1e-5);
    VERIFY_NEAR(foot_at(0.3).z(), -0.1 + 0.008, 1e-5);
    VERIFY_NEAR(foot_at(0.625).z(), -0.07 + 0.008, 1e-5);
  }

  void the_margin_of_a_tripod_is_the_distance_to_its_nearest_edge() {
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.stride = gait.lift = 0;
    gait.stance_width = 0.4;
    // The edge runs from (0.12, 0.2) to (0, -0.2).
    VERIFY_NEAR(*check_gait(*hexapod_, gait).margin, 0.12 * 0.2 / std::hypot(0.12, 0.4), 1e-5);
  }

  void each_kind_of_problem_names_its_leg_and_moment() {
    const Problem reach = problems_with(&Gait::body_height, 0.2).at(0);
    QCOMPARE(reach.kind, Problem::Kind::out_of_reach);
    VERIFY_CONTAINS(reach.text, "Leg LF, at ");
    const Problem speed = problems_with(&Gait::period, 0.1).at(0);
    QCOMPARE(speed.kind, Problem::Kind::servo_speed);
    QVERIFY(speed.phase > 0.5);  // in LF's swing
    const Problem limit = problems_with(&Gait::body_height, 0.03).at(0);
    QCOMPARE(limit.kind, Problem::Kind::joint_limit);
    VERIFY_NEAR(limit.phase, 0.75, 0.05);  // at the top of it
    QVERIFY(std::ranges::contains(problems_with(&Gait::foot_shift, 0.09),
                                  Problem::Kind::off_balance, &Problem::kind));
  }

  void neighbouring_legs_may_not_meet() {
    // In a tripod each comes a quarter of the stride nearer. They start 120 mm apart, less 16 mm
    // of feet.
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.period = 3;
    gait.stride = 0.21;
    VERIFY_CONTAINS(check_gait(*hexapod_, gait).problems.at(0).text, "runs into leg LM");
    gait.stride = 0.17;
    QVERIFY(check_gait(*hexapod_, gait).problems.empty());
  }

  void the_remedy_is_the_nearest_value_that_works() {
    for (const auto& [name, field, value, back] : {std::tuple("period", &Gait::period, 0.1, -0.001),
                                                   std::tuple("stride", &Gait::stride, 0.7, 0.001),
                                                   std::tuple("lift", &Gait::lift, 0.2, 0.001)}) {
      Gait gait = preset_gait(*hexapod_, "tripod");
      gait.*field = value;
      const double nearest = remedies(*hexapod_, gait, {name}).at(0).value;
      const auto refusal_at = [&](double tried) {
        gait.*field = tried;
        return test::refusal([&] { require_followable(*hexapod_, gait, ""); });
      };
      QCOMPARE(refusal_at(nearest), "");
      VERIFY_CONTAINS(refusal_at(nearest + back), "cannot follow");
    }
  }

  void no_command_makes_a_joint_jump() {
    Stepper stepper(preset_controller(hexapod_, "tripod"));
    const Shape& shape = stepper.controller()->shape();
    std::vector<float> before(std::from_range, stepper.outputs());
    for (int step = 0; step < 3000; ++step) {
      // Every mix of -1, 0 and 1 in turn, changed at every phase.
      for (int mix = step / 37; float& input : stepper.inputs()) {
        input = static_cast<float>(mix % 3 - 1);
        mix /= 3;
      }
      const auto outputs = stepper.step();
      for (std::size_t i = 0; i < before.size(); ++i) {
        // Well under the servos' 6 rad/s, so it is not the output stage that smooths it.
        QVERIFY(std::abs(outputs[i] - std::exchange(before[i], outputs[i])) < 5 * shape.step);
      }
    }
  }

  void the_cycle_is_the_same_after_ten_thousand() {
    const ControllerPtr gait = preset_controller(quadruped_, "trot");
    const long steps = std::lround(gait->period() / gait->shape().step);
    Stepper stepper(gait);
    for (long i = 0; i < 3 * steps; ++i) stepper.step();
    const std::vector<float> early(std::from_range, stepper.outputs());
    for (long i = 0; i < 10'000 * steps; ++i) stepper.step();
    QVERIFY(std::ranges::equal(early, stepper.outputs()));
  }
};

const bool listed = test::list_suite<DesignedGaitTest>();

}  // namespace gaitsmith

#include "designed_gait_test.moc"
