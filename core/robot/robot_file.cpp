#include "core/robot/robot_file.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/unit.h"

namespace gaitsmith {
namespace {

constexpr double largest_size = 100;  // m
constexpr std::array form_names{"box", "cylinder", "capsule", "sphere"};
constexpr std::array finish_names{"shell", "metal", "servo", "limb", "rubber"};

template <class Enum>
Enum read_word(const JsonNode& node, const auto& names) {
  const auto found = std::ranges::find(names, node.text());
  if (found == names.end()) node.fail(list_text({names.begin(), names.end()}) + " is expected.");
  return static_cast<Enum>(found - names.begin());
}

// A misspelt key would otherwise pass for one that is left out.
void allow_keys(const JsonNode& node, const std::vector<std::string>& allowed) {
  for (const std::string& key : node.keys()) {
    if (std::ranges::contains(allowed, key)) continue;
    throw Error(node[key].place(), "There is no such key.", "Use " + list_text(allowed) + ".");
  }
}

// Left out, a vector is zero.
Vector3 read_vector(const JsonNode& parent, const char* key, double least = -largest_size) {
  Vector3 vector{};
  if (!parent.has(key)) return vector;
  std::ranges::transform(parent[key].list(3, 3), vector.begin(),
                         [&](const JsonNode& node) { return node.number(least, largest_size); });
  return vector;
}

Placement read_placement(const JsonNode& node) {
  return {read_vector(node, "position"), read_vector(node, "rotation")};
}

Link read_link(const JsonNode& node) {
  allow_keys(node, {"mass", "centre_of_mass", "solids"});
  Link link{node["mass"].number(1e-9, 1e5), read_vector(node, "centre_of_mass")};
  for (const JsonNode& solid : node["solids"].list(0, 1000)) {
    allow_keys(solid, {"form", "size", "position", "rotation", "finish"});
    link.solids.push_back({read_word<Solid::Form>(solid["form"], form_names),
                           read_vector(solid, "size", 0), read_placement(solid),
                           read_word<Solid::Finish>(solid["finish"], finish_names)});
  }
  return link;
}

Joint read_joint(const JsonNode& node) {
  allow_keys(node, {"name", "position", "rotation", "axis", "lower", "upper", "standing", "speed",
                    "torque", "link"});
  Joint joint{node["name"].text(), read_placement(node), read_vector(node, "axis")};
  if (std::abs(std::hypot(joint.axis[0], joint.axis[1], joint.axis[2]) - 1) > 1e-5) {
    node.fail("The axis does not have length 1.");
  }
  joint.lower = node["lower"].number(-2 * pi, 2 * pi);
  joint.upper = node["upper"].number(joint.lower, 2 * pi);
  joint.standing = node["standing"].number(joint.lower, joint.upper);
  joint.speed = node["speed"].number(0.01, 1000);
  joint.torque = node["torque"].number(1e-6, 1e6);
  joint.link = read_link(node["link"]);
  return joint;
}

void put_placement(Json& json, const Placement& placement) {
  if (placement.position != Vector3{}) json["position"] = placement.position;
  if (placement.rotation != Vector3{}) json["rotation"] = placement.rotation;
}

Json link_json(const Link& link) {
  Json solids = Json::array();
  for (const Solid& solid : link.solids) {
    Json& json = solids.emplace_back();
    json["form"] = form_names[std::to_underlying(solid.form)];
    json["size"] = solid.size;
    put_placement(json, solid.placement);
    json["finish"] = finish_names[std::to_underlying(solid.finish)];
  }
  return {{"mass", link.mass}, {"centre_of_mass", link.centre_of_mass}, {"solids", solids}};
}

Json joint_json(const Joint& joint) {
  Json json{{"name", joint.name}};
  put_placement(json, joint.origin);
  json.update({{"axis", joint.axis},
               {"lower", joint.lower},
               {"upper", joint.upper},
               {"standing", joint.standing},
               {"speed", joint.speed},
               {"torque", joint.torque},
               {"link", link_json(joint.link)}});
  return json;
}

}  // namespace

Robot read_robot(const JsonNode& node) {
  Robot robot{node["name"].text(), read_link(node["body"])};
  std::set<std::string> leg_names;
  std::set<std::string> joint_names;
  const auto claim = [](std::set<std::string>& taken, const JsonNode& name) {
    if (!taken.insert(name.text()).second) name.fail("\"" + name.text() + "\" is used twice.");
  };
  for (const JsonNode& entry : node["legs"].list(4, 8)) {
    allow_keys(entry, {"name", "foot", "foot_radius", "joints"});
    claim(leg_names, entry["name"]);
    Leg& leg = robot.legs.emplace_back(entry["name"].text());
    for (const JsonNode& joint : entry["joints"].list(2, 5)) {
      claim(joint_names, joint["name"]);
      leg.joints.push_back(read_joint(joint));
    }
    leg.foot = read_vector(entry, "foot");
    leg.foot_radius = entry["foot_radius"].number(0, largest_size);
  }
  if (robot.body_length() == 0) node["legs"].fail("All the hips are in one place.");
  return robot;
}

Json robot_json(const Robot& robot) {
  Json legs = Json::array();
  for (const Leg& leg : robot.legs) {
    Json joints = Json::array();
    for (const Joint& joint : leg.joints) joints.push_back(joint_json(joint));
    legs.push_back({{"name", leg.name},
                    {"foot", leg.foot},
                    {"foot_radius", leg.foot_radius},
                    {"joints", joints}});
  }
  return {{"name", robot.name}, {"body", link_json(robot.body)}, {"legs", legs}};
}

std::vector<std::string> built_in_robots() { return {"hexapod", "quadruped"}; }

RobotPtr built_in_robot(const std::string& name) {
  if (!std::ranges::contains(built_in_robots(), name)) {
    throw Error(name, "There is no such robot.", "Use " + list_text(built_in_robots()) + ".");
  }
  const std::string path = "models/" + name + ".json";
  return std::make_shared<Robot>(read_robot(JsonNode::parse(embedded_file(path), path)));
}

}  // namespace gaitsmith
