#include "core/controllers/evolved/leg_plan.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

constexpr int most_legs = 64;
constexpr double widest = 720;  // degrees

Json range_json(const AngleRange& range) { return {range.least, range.most}; }

AngleRange read_range(const JsonNode& node) {
  const std::vector<JsonNode> ends = node.list(2, 2);
  const double least = ends[0].number(-widest, widest);
  return {least, ends[1].number(least, widest)};
}

std::array<double, 3> read_three(const JsonNode& node, double most) {
  const std::vector<JsonNode> list = node.list(3, 3);
  return {list[0].number(-most, most), list[1].number(-most, most), list[2].number(-most, most)};
}

LegDesign read_design(const JsonNode& node) {
  const std::vector<JsonNode> limits = node["limits"].list(3, 3);
  return {
      .pelvis = node["pelvis"].number(-100, 100),
      .femur = node["femur"].number(0, 100),
      .tibia = node["tibia"].number(0, 100),
      .aside = node["aside"].number(-100, 100),
      .mount = node["mount"].number(-widest, widest),
      .limits = {read_range(limits[0]), read_range(limits[1]), read_range(limits[2])},
      .knee = read_range(node["knee"]),
      .starts = {read_three(node["ground_start"], widest), read_three(node["air_start"], widest)}};
}

LegMount read_mount(const JsonNode& node, int designs) {
  LegMount leg{.name = node["name"].text(),
               .design = static_cast<int>(node["design"].integer(0, designs - 1)),
               .right = node["right"].boolean(),
               .second_tripod = node["second_tripod"].boolean(),
               .offsets = read_three(node["offsets"], widest * degree),
               .scales = read_three(node["signs"], 1)};
  for (double& scale : leg.scales) {
    if (std::abs(scale) != 1) node["signs"].fail("Each sign must be 1 or -1.");
    scale *= degree;
  }
  return leg;
}

}  // namespace

Vector3 LegDesign::foot(const LegPose& pose) const {
  const double heading = (pose[0] + mount) * degree;
  const double reach =
      pelvis + femur * std::cos(pose[1] * degree) + tibia * std::cos(pose[2] * degree);
  return {reach * std::cos(heading) - aside * std::sin(heading),
          reach * std::sin(heading) + aside * std::cos(heading),
          femur * std::sin(pose[1] * degree) + tibia * std::sin(pose[2] * degree)};
}

std::array<double, runtime::leg_angles> LegMount::joints(const LegPose& pose) const {
  return {offsets[0] + scales[0] * pose[0], offsets[1] + scales[1] * pose[1],
          offsets[2] + scales[2] * (pose[2] - pose[1])};
}

std::string LegPlan::legs_of(int design) const {
  std::vector<std::string> names;
  for (const LegMount& leg : legs) {
    if (leg.design == design) names.push_back(leg.name);
  }
  return list_text(names, "and");
}

Json plan_json(const LegPlan& plan) {
  Json json;
  json["outputs"] = outputs_json(plan.outputs);
  for (const LegDesign& design : plan.designs) {
    Json& entry = json["designs"].emplace_back();
    entry["pelvis"] = design.pelvis;
    entry["femur"] = design.femur;
    entry["tibia"] = design.tibia;
    entry["aside"] = design.aside;
    entry["mount"] = design.mount;
    for (const AngleRange& range : design.limits) entry["limits"].push_back(range_json(range));
    entry["knee"] = range_json(design.knee);
    entry["ground_start"] = design.starts[runtime::ground_phase];
    entry["air_start"] = design.starts[runtime::air_phase];
  }
  for (const LegMount& leg : plan.legs) {
    Json& entry = json["legs"].emplace_back();
    entry["name"] = leg.name;
    entry["design"] = leg.design;
    entry["right"] = leg.right;
    entry["second_tripod"] = leg.second_tripod;
    entry["offsets"] = leg.offsets;
    for (const double scale : leg.scales) entry["signs"].push_back(scale > 0 ? 1 : -1);
  }
  return json;
}

LegPlan read_plan(const JsonNode& node) {
  LegPlan plan{.outputs = read_outputs(node["outputs"])};
  for (const JsonNode& entry : node["designs"].list(1, most_legs)) {
    plan.designs.push_back(read_design(entry));
  }
  for (const JsonNode& entry : node["legs"].list(1, most_legs)) {
    plan.legs.push_back(read_mount(entry, static_cast<int>(plan.designs.size())));
  }
  if (plan.outputs.size() != runtime::leg_angles * plan.legs.size()) {
    node["outputs"].fail("There must be three outputs for each leg.");
  }
  return plan;
}

}  // namespace gaitsmith
