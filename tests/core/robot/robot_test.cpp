#include <nlohmann/json.hpp>

#include "core/base/unit.h"
#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class RobotTest : public QObject {
  Q_OBJECT

  static std::string refusal_of(const Json& json) {
    return test::refusal([&] { read_robot(JsonNode::parse(json_text(json), "bot.json")); });
  }

 private Q_SLOTS:
  void built_in_robots_have_their_stated_sizes() {
    const RobotPtr hexapod = built_in_robot("hexapod");
    QCOMPARE(hexapod->joints().size(), 18);
    VERIFY_NEAR(hexapod->mass(), 1.8, 1e-12);
    VERIFY_NEAR(hexapod->body_length(), 0.24, 1e-12);
    VERIFY_NEAR(hexapod->legs[4].length(), 0.052 + 0.066 + 0.130, 1e-12);
    const RobotPtr quadruped = built_in_robot("quadruped");
    QCOMPARE(quadruped->joints().size(), 8);
    VERIFY_NEAR(quadruped->mass(), 1.524, 1e-12);
    VERIFY_NEAR(quadruped->body_length(), 0.228, 1e-12);
  }

  void a_foot_is_where_trigonometry_puts_it() {
    const RobotPtr robot = built_in_robot("hexapod");
    std::vector<float> angles(18);
    angles[0] = static_cast<float>(30 * degree);
    angles[2] = static_cast<float>(-90 * degree);
    const Eigen::Vector3d foot = posture_of(*robot, angles).feet[0];
    VERIFY_NEAR(foot.x(), 0.12 - 0.118 * 0.5, 1e-7);
    VERIFY_NEAR(foot.y(), 0.06 + 0.118 * std::cos(30 * degree), 1e-7);
    VERIFY_NEAR(foot.z(), -0.13, 1e-7);
  }

  void a_description_reads_back_unchanged() {
    const Json json = robot_json(*built_in_robot("quadruped"));
    QVERIFY(robot_json(read_robot(JsonNode::parse(json_text(json), "bot.json"))) == json);
  }

  void an_impossible_description_is_refused_at_its_place() {
    const Json good = robot_json(*built_in_robot("hexapod"));
    Json json = good;
    json["legs"][1]["joints"][2]["speed"] = 0;
    VERIFY_CONTAINS(refusal_of(json), "bot.json, at legs[1].joints[2].speed");
    json = good;
    json["legs"][1]["joints"][0]["axis"] = {0, 0, 0};
    VERIFY_CONTAINS(refusal_of(json), "axis");
    json = good;
    json["legs"][1]["joints"][0]["name"] = "LF_coxa";
    VERIFY_CONTAINS(refusal_of(json), "used twice");
    json = good;
    json["legs"][1]["joints"][0]["rotaton"] = {0, 0, 1};
    VERIFY_CONTAINS(refusal_of(json), "legs[1].joints[0].rotaton: There is no such key");
  }
};

const bool listed = test::list_suite<RobotTest>();

}  // namespace gaitsmith

#include "robot_test.moc"
