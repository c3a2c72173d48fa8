#include "core/simulation/mjcf.h"

#include <format>

#include "core/robot/gravity.h"
#include "core/robot/inertia.h"
#include "core/robot/kinematics.h"
#include "core/simulation/servo.h"

namespace gaitsmith {
namespace {

constexpr const char* geom = "<geom size='1' contype='0' conaffinity='0'/>\n";

std::string vector_text(const Vector3& v) { return std::format("{} {} {}", v[0], v[1], v[2]); }

std::string link_text(const Link& link) {
  const Eigen::Matrix3d i = inertia_of(link);
  return std::format("<inertial pos='{}' mass='{}' fullinertia='{} {} {} {} {} {}'/>\n{}",
                     vector_text(link.centre_of_mass), link.mass, i(0, 0), i(1, 1), i(2, 2),
                     i(0, 1), i(0, 2), i(1, 2), geom);
}

// The end stops are as stiff as the ground. MuJoCo refuses a range of no width.
std::string joint_text(const Joint& joint) {
  const Eigen::Quaterniond turn(transform_of(joint.origin).linear());
  return std::format(
      "<body pos='{}' quat='{} {} {} {}'>\n"
      "<joint axis='{}' limited='true' range='{} {}' armature='{}' solreflimit='0.01 1'/>\n{}",
      vector_text(joint.origin.position), turn.w(), turn.x(), turn.y(), turn.z(),
      vector_text(joint.axis), joint.lower - 1e-6, joint.upper + 1e-6,
      Servo{joint.torque, joint.speed}.inertia(), link_text(joint.link));
}

}  // namespace

std::string mjcf_of(const Robot& robot) {
  const std::size_t most_constraints = 4 * most_contacts + 2 * robot.joints().size();
  std::string text = std::format(
      "<mujoco>\n<compiler angle='radian' inertiafromgeom='false' boundinertia='1e-12'/>\n"
      "<option gravity='0 0 {}' jacobian='dense'/>\n<size nconmax='{}' njmax='{}'/>\n"
      "<worldbody>\n{}<body>\n<freejoint/>\n{}",
      -gravity, most_contacts, most_constraints, geom, link_text(robot.body));
  for (const Leg& leg : robot.legs) {
    for (const Joint& joint : leg.joints) text += joint_text(joint);
    for (std::size_t i = 0; i < leg.joints.size(); ++i) text += "</body>\n";
  }
  return text + "</body>\n</worldbody>\n</mujoco>\n";
}

}  // namespace gaitsmith
