#include <QTemporaryDir>
#include <QXmlStreamReader>
#include <random>

#include <mujoco/mujoco.h>

#include "core/deploy/exporter.h"
#include "core/robot/inertia.h"
#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

std::vector<ExportedFile> export_of(const Robot& robot) {
  return generate_export(exporter_for("urdf"), {.robot = std::make_shared<Robot>(robot)});
}

// The values of one attribute of every element with that tag.
QStringList attributes(const Robot& robot, const char* tag, const char* attribute) {
  QStringList found;
  for (QXmlStreamReader xml(export_of(robot).front().content.c_str()); !xml.atEnd();) {
    if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == QString(tag)) {
      found.append(xml.attributes().value(attribute).toString());
    }
  }
  return found;
}

// The written file as MuJoCo's own URDF reader sees it. That fixes the root link at the origin.
struct Loaded {
  explicit Loaded(const Robot& robot) {
    write_export(export_of(robot), folder.path().toStdString());
    std::array<char, 1000> error{};
    model.reset(
        mj_loadXML(qPrintable(folder.filePath("robot.urdf")), nullptr, error.data(), error.size()));
    if (!model) throw std::runtime_error(error.data());
    data.reset(mj_makeData(model.get()));
    for (const Joint* joint : robot.joints()) {
      joints.push_back(mj_name2id(model.get(), mjOBJ_JOINT, joint->name.c_str()));
      if (joints.back() < 0) throw std::runtime_error("There is no joint " + joint->name);
    }
  }

  void pose(std::span<const float> angles) const {
    for (std::size_t i = 0; i < joints.size(); ++i) {
      data->qpos[model->jnt_qposadr[joints[i]]] = angles[i];
    }
    mj_kinematics(model.get(), data.get());
  }

  // The height of the lowest point of the feet's spheres.
  double lowest_foot() const {
    double lowest = INFINITY;
    for (std::ptrdiff_t i = 0; i < model->ngeom; ++i) {
      if (model->geom_type[i] != mjGEOM_SPHERE) continue;
      lowest = std::min(lowest, data->geom_xpos[3 * i + 2] - model->geom_size[3 * i]);
    }
    return lowest;
  }

  QTemporaryDir folder;
  std::unique_ptr<mjModel, void (*)(mjModel*)> model{nullptr, mj_deleteModel};
  std::unique_ptr<mjData, void (*)(mjData*)> data{nullptr, mj_deleteData};
  std::vector<std::ptrdiff_t> joints;
};

using Rows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

// The built-in robots, and one with skewed joints, a capsule and names that look like XML.
std::vector<Robot> robots() {
  Robot odd = *built_in_robot("hexapod");
  odd.name = "a\"/><!--";
  odd.legs[0].joints[0].name = "body";
  odd.legs[0].joints[1].name = "<hüfte & 'knie'>";
  odd.legs[1].joints[1].origin.rotation = {0.3, -0.4, 0.5};
  odd.legs[1].joints[1].axis = {0.6, 0, -0.8};
  odd.legs[2].joints[0].link.solids.push_back(
      {Solid::Form::capsule, {0.01, 0.01, 0.03}, {{0.02, 0, 0}, {0.2, 1, 0.3}}});
  return {*built_in_robot("quadruped"), *built_in_robot("hexapod"), odd};
}

}  // namespace

class UrdfTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void another_reader_finds_every_link_where_we_do() {
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    for (const Robot& robot : robots()) {
      const Loaded loaded(robot);
      std::vector<float> angles = robot.standing_angles();
      for (float& angle : angles) angle = std::uniform_real_distribution<float>(-2, 2)(random);
      loaded.pose(angles);
      const Posture posture = posture_of(robot, angles);
      const auto body_of = [&](std::size_t joint) -> std::ptrdiff_t {
        return loaded.model->jnt_bodyid[loaded.joints[joint]];
      };
      const Eigen::Vector3d lift(0, 0,
                                 loaded.data->xpos[3 * body_of(0) + 2] - robot.legs[0].hip()[2]);
      for (std::size_t i = 0; i < angles.size(); ++i) {
        const Eigen::Vector3d place(loaded.data->xpos + 3 * body_of(i));
        const Eigen::Vector3d centre(loaded.data->xipos + 3 * body_of(i));
        const Link& link = robot.joints()[i]->link;
        VERIFY_NEAR((place - lift - posture.links[i].translation()).norm(), 0, 1e-8);
        VERIFY_NEAR((centre - lift - posture.links[i] * to_eigen(link.centre_of_mass)).norm(), 0,
                    1e-8);
        VERIFY_NEAR((Rows(loaded.data->xmat + 9 * body_of(i)) - posture.links[i].linear()).norm(),
                    0, 1e-7);

        VERIFY_NEAR(loaded.model->body_mass[body_of(i)], link.mass, 1e-12);
        const Rows axes =
            posture.links[i].linear().transpose() * Rows(loaded.data->ximat + 9 * body_of(i));
        const Eigen::Vector3d moments(loaded.model->body_inertia + 3 * body_of(i));
        QVERIFY(inertia_of(link).isApprox(axes * moments.asDiagonal() * axes.transpose(), 1e-3));
      }
    }
  }

  void loaded_at_the_origin_it_is_just_clear_of_the_ground() {
    for (const Robot& robot : robots()) {
      const Loaded loaded(robot);
      loaded.pose(robot.standing_angles());
      const double standing = loaded.lowest_foot();
      loaded.pose(std::vector<float>(robot.joints().size()));
      VERIFY_NEAR(std::min(standing, loaded.lowest_foot()), 0.002, 0.0002);
    }
  }

  // The sine-net paper's robot: 1.524 kg, servos of 0.9 N m and 5.23 rad/s, knees from 0 to 90°.
  void the_masses_and_the_servos_limits_are_the_robots() {
    const Robot robot = *built_in_robot("quadruped");
    double mass = 0;
    for (const QString& value : attributes(robot, "mass", "value")) mass += value.toDouble();
    VERIFY_NEAR(mass, 1.524, 1e-9);
    QCOMPARE(attributes(robot, "limit", "effort"), QStringList(8, "0.9"));
    QCOMPARE(attributes(robot, "limit", "velocity"), QStringList(8, "5.23"));
    QCOMPARE(attributes(robot, "joint", "name")[1], "LF_knee");
    QCOMPARE(attributes(robot, "limit", "lower")[1], "0");
    QCOMPARE(attributes(robot, "limit", "upper")[1], "1.570796327");
  }

  void urdfdom_accepts_it() {
    for (const Robot& robot : robots()) {
      const std::string said =
          test::run_program(Loaded(robot).folder.path(), "check_urdf", {"robot.urdf"});
      VERIFY_CONTAINS(said, "robot name is: " + robot.name);
      VERIFY_CONTAINS(said, "body has " + std::to_string(robot.legs.size()) + " child");
      QVERIFY2(!said.contains("Error") && !said.contains("Warning"), said.c_str());
    }
  }

  void a_capsule_becomes_a_cylinder_and_two_spheres() {
    Robot robot = *built_in_robot("quadruped");
    robot.body.solids = {{Solid::Form::capsule, {0.5, 0.5, 2}, {{3, 0, 0}}}};
    QCOMPARE(attributes(robot, "cylinder", "length").front(), "2");
    QCOMPARE(attributes(robot, "sphere", "radius").first(2), QStringList(2, "0.25"));
    // It reaches 1.25 m down, so the body is lifted by that and 2 mm.
    QCOMPARE(attributes(robot, "origin", "xyz").mid(1, 3),
             QStringList({"3 0 1.252", "3 0 0.252", "3 0 2.252"}));
  }

  void a_name_that_xml_cannot_hold_is_refused() {
    for (const std::string& name : {std::string(), std::string("a\1b"), std::string("a\0b", 3)}) {
      Robot robot = *built_in_robot("quadruped");
      robot.legs[1].joints[0].name = name;
      VERIFY_CONTAINS(test::refusal([&] { export_of(robot); }), "The joint");
    }
  }
};

const bool listed = test::list_suite<UrdfTest>();

}  // namespace gaitsmith

#include "urdf_test.moc"
