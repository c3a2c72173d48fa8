#include "core/deploy/urdf_exporter.h"

#include <QXmlStreamWriter>
#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/base/error.h"
#include "core/base/version.h"
#include "core/robot/inertia.h"
#include "core/robot/kinematics.h"
#include "core/robot/paint.h"

namespace gaitsmith {
namespace {

using Form = Solid::Form;

constexpr double clearance = 0.002;        // m; PyBullet pads a shape by 1 mm
constexpr const char* root_link = "body";  // the others end in "_link", so no name is used twice

// How far the solid reaches below the origin, when its link is at `frame`.
double depth_of(const Solid& solid, const Eigen::Isometry3d& frame) {
  const Eigen::Isometry3d pose = frame * transform_of(solid.placement);
  const Eigen::Vector3d up = pose.linear().row(2).cwiseAbs();
  const Eigen::Vector3d half = to_eigen(solid.size) / 2;
  const double centre = pose.translation().z();
  switch (solid.form) {
    case Form::box:
      return up.dot(half) - centre;
    case Form::cylinder:
      return up.z() * half.z() + up.head<2>().norm() * half.x() - centre;
    case Form::capsule:
      return up.z() * half.z() + half.x() - centre;
    case Form::sphere:
      return half.x() - centre;
  }
  std::unreachable();
}

// URDF has no starting pose, and a loader puts the root link's frame at the origin. So the body is
// this far above that frame: clear of the ground with the joints at zero, as near to zero as their
// limits allow, and at their standing angles.
double lift_of(const Robot& robot) {
  std::vector<float> nearest;
  for (const Joint* joint : robot.joints()) {
    nearest.push_back(static_cast<float>(std::clamp(0.0, joint->lower, joint->upper)));
  }
  double depth = 0;
  const auto reach = [&](const std::vector<Solid>& solids, const Eigen::Isometry3d& frame) {
    for (const Solid& solid : solids) depth = std::max(depth, depth_of(solid, frame));
  };
  reach({body_collider(robot)}, Eigen::Isometry3d::Identity());
  for (const auto& angles :
       {std::vector<float>(nearest.size()), nearest, robot.standing_angles()}) {
    const Posture posture = posture_of(robot, angles);
    auto frame = posture.links.begin();
    for (const Leg& leg : robot.legs) {
      for (int i = 0; i < std::ssize(leg.joints); ++i, ++frame) {
        reach(leg.joints[i].link.solids, *frame);
        reach(link_colliders(leg, i), *frame);
      }
    }
  }
  return std::ceil((depth + clearance) * 1e4) / 1e4;
}

// URDF has no capsule, so one becomes a cylinder and two spheres.
std::vector<Solid> without_capsules(const std::vector<Solid>& solids) {
  std::vector<Solid> plain;
  for (const Solid& solid : solids) {
    plain.push_back(solid);
    if (solid.form != Form::capsule) continue;
    plain.back().form = Form::cylinder;
    for (const double end : {-solid.size[2] / 2, solid.size[2] / 2}) {
      const Eigen::Vector3d centre = transform_of(solid.placement) * Eigen::Vector3d(0, 0, end);
      plain.push_back({Form::sphere, solid.size, {from_eigen(centre)}, solid.finish});
    }
  }
  return plain;
}

std::string text_of(double number) { return std::format("{:.12g}", number + 0.0); }

std::string text_of(const Vector3& v) {
  return text_of(v[0]) + ' ' + text_of(v[1]) + ' ' + text_of(v[2]);
}

class UrdfWriter {
 public:
  explicit UrdfWriter(const Robot& robot) {
    const double lift = lift_of(robot);
    xml_.setAutoFormatting(true);
    xml_.setAutoFormattingIndent(2);
    xml_.writeStartDocument();
    xml_.writeComment(QString::fromStdString(std::format(
        " Exported by Gaitsmith {}. x is forward, y left and z up. The body's own origin is {} m "
        "above the root link's. ",
        version(), text_of(lift))));
    open_named("robot", robot.name);
    link(root_link, robot.body, {body_collider(robot)}, -1, lift);
    for (int index = 0; index < std::ssize(robot.legs); ++index) {
      const Leg& leg = robot.legs[index];
      std::string parent = root_link;
      for (int i = 0; i < std::ssize(leg.joints); ++i) {
        const std::string child = leg.joints[i].name + "_link";
        joint(leg.joints[i], parent, child, i == 0 ? lift : 0);
        link(child, leg.joints[i].link, link_colliders(leg, i), index, 0);
        parent = child;
      }
    }
    xml_.writeEndDocument();
  }

  std::string text() const { return bytes_.toStdString(); }

 private:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

  void open(const char* tag, Attributes attributes = {}) {
    xml_.writeStartElement(tag);
    for (const auto& [name, value] : attributes) {
      xml_.writeAttribute(name, QString::fromStdString(value));
    }
  }
  void close() { xml_.writeEndElement(); }
  void leaf(const char* tag, Attributes attributes) {
    open(tag, attributes);
    close();
  }

  void open_named(const char* tag, const std::string& name) {
    open(tag, {{"name", name}});
    if (!name.empty() && !xml_.hasError()) return;
    throw Error(std::format("The {} {:?}", tag, name),
                "URDF cannot hold a name that is empty or has control characters.",
                "Rename it in the project file.");
  }

  void origin(Placement placement, double lift) {
    placement.position[2] += lift;
    leaf("origin", {{"xyz", text_of(placement.position)}, {"rpy", text_of(placement.rotation)}});
  }

  void shape(const Solid& solid, double lift) {
    origin(solid.placement, lift);
    open("geometry");
    const std::string radius = text_of(solid.size[0] / 2);
    if (solid.form == Form::box) {
      leaf("box", {{"size", text_of(solid.size)}});
    } else if (solid.form == Form::sphere) {
      leaf("sphere", {{"radius", radius}});
    } else {
      leaf("cylinder", {{"radius", radius}, {"length", text_of(solid.size[2])}});
    }
    close();
  }

  void material(std::uint32_t paint) {
    const auto part = [&](unsigned shift) { return (paint >> shift & 0xffU) / 255.0; };
    open("material", {{"name", std::format("paint_{:06x}", paint)}});
    leaf("color", {{"rgba", std::format("{:.3f} {:.3f} {:.3f} 1", part(16), part(8), part(0))}});
    close();
  }

  void inertial(const Link& part, double lift) {
    const Eigen::Matrix3d inertia = inertia_of(part);
    open("inertial");
    origin({part.centre_of_mass}, lift);
    leaf("mass", {{"value", text_of(part.mass)}});
    leaf("inertia", {{"ixx", text_of(inertia(0, 0))},
                     {"ixy", text_of(inertia(0, 1))},
                     {"ixz", text_of(inertia(0, 2))},
                     {"iyy", text_of(inertia(1, 1))},
                     {"iyz", text_of(inertia(1, 2))},
                     {"izz", text_of(inertia(2, 2))}});
    close();
  }

  void link(const std::string& name, const Link& part, const std::vector<Solid>& colliders, int leg,
            double lift) {
    open_named("link", name);
    inertial(part, lift);
    for (const Solid& solid : without_capsules(part.solids)) {
      open("visual");
      shape(solid, lift);
      material(paint_of(solid.finish, leg));
      close();
    }
    for (const Solid& solid : without_capsules(colliders)) {
      open("collision");
      shape(solid, lift);
      close();
    }
    close();
  }

  void joint(const Joint& hinge, const std::string& parent, const std::string& child, double lift) {
    open_named("joint", hinge.name);
    xml_.writeAttribute("type", "revolute");
    leaf("parent", {{"link", parent}});
    leaf("child", {{"link", child}});
    origin(hinge.origin, lift);
    leaf("axis", {{"xyz", text_of(hinge.axis)}});
    leaf("limit", {{"lower", text_of(hinge.lower)},
                   {"upper", text_of(hinge.upper)},
                   {"effort", text_of(hinge.torque)},
                   {"velocity", text_of(hinge.speed)}});
    xml_.writeComment(
        QString::fromStdString(" It stands at " + text_of(hinge.standing) + " rad. "));
    close();
  }

  QByteArray bytes_;
  QXmlStreamWriter xml_{&bytes_};
};

std::vector<ExportedFile> generate(const ExportRequest& request) {
  return {{"robot.urdf", UrdfWriter(*request.robot).text()}};
}

}  // namespace

Exporter urdf_exporter() {
  return {.format = "urdf",
          .label = "URDF robot",
          .help = "The robot, with its masses, shapes and servo limits, for other simulators.",
          .uses_prefix = false,
          .needs_controller = false,
          .generate = generate};
}

}  // namespace gaitsmith
