#include "core/robot/inertia.h"

#include "core/base/unit.h"
#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class InertiaTest : public QObject {
  Q_OBJECT

  using Form = Solid::Form;

 private Q_SLOTS:
  void solids_have_their_textbook_inertia() {
    const auto of = [](const Solid& solid) { return inertia_of({2, {}, {solid}}); };
    VERIFY_NEAR(of({Form::box, {1, 2, 3}})(0, 0), 2 * (4 + 9) / 12.0, 1e-12);
    VERIFY_NEAR(of({Form::sphere, {2, 2, 2}})(1, 1), 2 * 0.4, 1e-12);
    const auto lying = of({Form::cylinder, {2, 2, 4}, {{5, 5, 5}, {0, pi / 2, 0}}});
    VERIFY_NEAR(lying(0, 0), 2 * 0.5, 1e-9);
    VERIFY_NEAR(lying(2, 2), 2 * (3 + 16) / 12.0, 1e-9);
    // The tube has 60% of the mass.
    VERIFY_NEAR(of({Form::capsule, {2, 2, 2}})(0, 0), 1.2 * 7 / 12 + 0.8 * (0.4 + 1 + 0.75), 1e-12);
  }

  void two_balls_follow_the_parallel_axis_theorem() {
    const auto inertia =
        inertia_of({2, {}, {{Form::sphere, {2, 2, 2}}, {Form::sphere, {2, 2, 2}, {{4, 4, 0}}}}});
    VERIFY_NEAR(inertia(2, 2), 0.8 + 2 * 8, 1e-9);
    VERIFY_NEAR(inertia(0, 1), -2 * 4, 1e-9);
  }

  void colliders_wrap_the_body_and_reach_the_foot() {
    const RobotPtr robot = built_in_robot("quadruped");
    VERIFY_NEAR(body_collider(*robot).size[1], 2 * 0.041 + 0.026, 1e-9);
    const std::vector<Solid> shank = link_colliders(robot->legs[0], 1);
    QCOMPARE(shank.size(), 2);
    const Eigen::Vector3d end = transform_of(shank[0].placement) * Eigen::Vector3d(0, 0, 0.03);
    VERIFY_NEAR((end - Eigen::Vector3d(0, 0, -0.06)).norm(), 0, 1e-9);
    QCOMPARE(shank[1].size[0], 0.02);
  }
};

const bool listed = test::list_suite<InertiaTest>();

}  // namespace gaitsmith

#include "inertia_test.moc"
