// Measures a robot's legs, and finds a straight stride that they can all make.
#include <algorithm>
#include <cmath>
#include <format>
#include <optional>
#include <utility>

#include "core/base/error.h"
#include "core/controllers/evolved/leg_plan.h"
#include "core/robot/kinematics.h"

namespace gaitsmith {
namespace {

using Eigen::Vector3d;

// The start of the stance (the example of eq. 16), and this project's limits about it (Table 2).
constexpr LegPose paper_start{20, 25, -80};
constexpr std::array<AngleRange, 3> paper_limits{{{-45, 45}, {-10, 80}, {-120, -40}}};
constexpr double most_skew = 0.02;       // rad by which an axis may be off
constexpr int least_swing = 10;          // degrees of the hip, either way
constexpr double foot_clearance = 0.02;  // around a foot's ball, as a share of its leg's length

struct MeasuredLeg {
  LegDesign design;  // with the joints' own limits, and no stride yet
  LegMount mount;
  LegPose standing;
  double height;  // of the femur's joint on the body, less the foot's radius
  double ahead;   // of the hip on the body
  double room;    // that the foot needs on either side of its centre
};

// Where a leg that is mounted at an angle makes its stride. The more it slants, the more of the
// stride the femur and tibia must make, and the less range the network has left for lifting. It
// gets that back from a foot further out, which the tibia helps to lift.
struct Stance {
  double most_slant;  // degrees from square to the body
  double widening;    // share of the reach, at that slant
};
constexpr std::array<Stance, 3> stances{{{30, 0.1}, {45, 0.2}, {180, 0}}};

[[noreturn]] void refuse(const std::string& place, const std::string& problem) {
  throw Error(place, problem,
              "The evolved controllers need three or more legs a side, each with a hip that swings "
              "about the vertical and then a femur and a tibia that lift. Design a gait instead, "
              "or train another kind of controller.");
}

AngleRange range_of(const Joint& joint, double offset, double scale) {
  const double a = (joint.lower - offset) / scale;
  const double b = (joint.upper - offset) / scale;
  return {std::min(a, b), std::max(a, b)};
}

MeasuredLeg measure(const Robot& robot, const Posture& posture, int index) {
  const Leg& leg = robot.legs[index];
  const std::string place = "leg " + leg.name;
  if (leg.joints.size() != 3) {
    refuse(place, std::format("It has {} joints, and not three.", leg.joints.size()));
  }
  std::array<Vector3d, 3> at;
  std::array<Vector3d, 3> axis;
  for (int i = 0; i < 3; ++i) {
    const Eigen::Isometry3d& link = posture.links[robot.first_joint(index) + i];
    at[i] = link.translation();
    axis[i] = link.linear() * to_eigen(leg.joints[i].axis);
  }
  if (axis[0].head<2>().norm() > most_skew) refuse(place, "Its first axis is not vertical.");
  if (std::abs(axis[1].z()) > most_skew || axis[1].cross(axis[2]).norm() > most_skew) {
    refuse(place, "Its second and third axes are not level and parallel.");
  }

  const Vector3d& foot = posture.feet[index];
  const double side = leg.is_left() ? 1 : -1;
  Vector3d out = axis[1].cross(Vector3d::UnitZ()).normalized();
  if (out.dot(foot - at[0]) < 0) out = -out;
  const Vector3d lifting = out.cross(Vector3d::UnitZ());  // the axis about which a link rises
  const auto length = [&](const Vector3d& link) { return std::hypot(link.dot(out), link.z()); };
  const auto slope = [&](const Vector3d& link) {
    return std::atan2(link.z(), link.dot(out)) / degree;
  };

  MeasuredLeg result{.design = {.pelvis = (at[1] - at[0]).dot(out),
                                .femur = length(at[2] - at[1]),
                                .tibia = length(foot - at[2]),
                                .aside = side * (foot - at[0]).dot(lifting),
                                .mount = std::atan2(out.x(), side * out.y()) / degree},
                     .mount = {.name = leg.name,
                               .right = !leg.is_left(),
                               .second_tripod = (robot.row_of(index) % 2 == 0) != leg.is_left(),
                               .scales = {std::copysign(degree, -side * axis[0].z()),
                                          std::copysign(degree, axis[1].dot(lifting)),
                                          std::copysign(degree, axis[2].dot(lifting))}},
                     .standing = {0, slope(at[2] - at[1]), slope(foot - at[2])},
                     .height = at[1].z() - leg.foot_radius,
                     .ahead = at[0].x(),
                     .room = leg.foot_radius + foot_clearance * leg.length()};
  LegMount& mount = result.mount;
  const std::array<double, 3> turned = mount.joints(result.standing);
  for (int i = 0; i < 3; ++i) {
    mount.offsets[i] = leg.joints[i].standing - turned[i];
    result.design.limits[i] = range_of(leg.joints[i], mount.offsets[i], mount.scales[i]);
  }
  result.design.knee = std::exchange(result.design.limits[2], {-180, 180});
  return result;
}

// The inverse of LegDesign::foot with the knee up, if the limits allow it.
std::optional<LegPose> pose_for(const LegDesign& leg, const Vector3& foot) {
  const double reach = std::sqrt(foot[0] * foot[0] + foot[1] * foot[1] - leg.aside * leg.aside);
  const double span = std::hypot(reach - leg.pelvis, foot[2]);
  const double slope = std::atan2(foot[2], reach - leg.pelvis);
  const auto corner = [&](double beside, double opposite) {
    return std::acos((span * span + beside * beside - opposite * opposite) / (2 * span * beside));
  };
  const double heading = std::atan2(foot[1], foot[0]) - std::atan2(leg.aside, reach);
  LegPose pose{std::remainder(heading / degree - leg.mount, 360),
               (slope + corner(leg.femur, leg.tibia)) / degree,
               (slope - corner(leg.tibia, leg.femur)) / degree};
  const auto inside = [](double angle, const AngleRange& range) {
    return angle > range.least && angle < range.most;  // false for a foot out of reach
  };
  for (int i = 0; i < 3; ++i) {
    pose[i] = std::round(pose[i] * 1000) / 1000;
    if (!inside(pose[i], leg.limits[i])) return std::nullopt;
  }
  return inside(pose[2] - pose[1], leg.knee) ? std::optional(pose) : std::nullopt;
}

// Gives every leg the same straight stride on level ground: the shortest of those that they would
// make if they were square to the body and swung by `swing` degrees either way.
bool fit_stride(std::vector<MeasuredLeg>& legs, bool from_standing, double swing, Stance stance) {
  const auto base_of = [&](const MeasuredLeg& leg) {
    return from_standing ? leg.standing : LegPose{0, paper_start[1], paper_start[2]};
  };
  double half_stride = INFINITY;
  double ground = 0;
  for (const MeasuredLeg& leg : legs) {
    const Vector3 foot = leg.design.foot(base_of(leg));
    half_stride = std::min(half_stride, std::hypot(foot[0], foot[1]) * std::sin(swing * degree));
    ground += (leg.height + foot[2]) / static_cast<double>(legs.size());
  }
  for (MeasuredLeg& leg : legs) {
    LegDesign& design = leg.design;
    const LegPose base = base_of(leg);
    const double slant = std::clamp(design.mount, -stance.most_slant, stance.most_slant);
    for (int i = 0; i < 3; ++i) {
      const double shift = i == 0 ? slant - design.mount : base[i] - paper_start[i];
      design.limits[i] = {std::max(design.limits[i].least, paper_limits[i].least + shift),
                          std::min(design.limits[i].most, paper_limits[i].most + shift)};
    }
    const Vector3 foot = design.foot({slant - design.mount, base[1], base[2]});
    const double share =
        std::cos(swing * degree) + stance.widening * std::abs(slant) / stance.most_slant;
    for (int phase = 0; phase < runtime::leg_phases; ++phase) {
      const double ahead = phase == runtime::ground_phase ? half_stride : -half_stride;
      const auto pose =
          pose_for(design, {share * foot[0], share * foot[1] + ahead, ground - leg.height});
      if (!pose) return false;
      design.starts[phase] = *pose;
    }
  }
  return true;
}

// Neighbours are in different tripods, so one ends its stride backwards as the other ends its
// stride forwards. Gives the first two legs of a side that then meet or cross, as "LF and LM".
std::optional<std::string> crowded_legs(const std::vector<MeasuredLeg>& legs) {
  const auto foot_ahead = [](const MeasuredLeg& leg, int phase) {
    return leg.ahead + leg.design.foot(leg.design.starts[phase])[1];
  };
  for (const MeasuredLeg& front : legs) {
    for (const MeasuredLeg& rear : legs) {
      if (front.mount.right != rear.mount.right || front.ahead <= rear.ahead ||
          front.mount.second_tripod == rear.mount.second_tripod) {
        continue;
      }
      const double gap =
          foot_ahead(front, runtime::air_phase) - foot_ahead(rear, runtime::ground_phase);
      if (gap < front.room + rear.room) return front.mount.name + " and " + rear.mount.name;
    }
  }
  return std::nullopt;
}

std::vector<MeasuredLeg> with_stride(const std::vector<MeasuredLeg>& legs, const Robot& robot) {
  std::optional<std::string> crowded;
  for (auto swing = static_cast<int>(paper_start[0]); swing >= least_swing; --swing) {
    for (const bool from_standing : {false, true}) {
      for (const Stance stance : stances) {
        std::vector<MeasuredLeg> tried = legs;
        if (!fit_stride(tried, from_standing, swing, stance)) continue;
        crowded = crowded_legs(tried);
        if (!crowded) return tried;
      }
    }
  }
  if (crowded) {
    throw Error(
        "legs " + *crowded,
        std::format(
            "Their feet would meet, even with the hips swinging only {} degrees either way.",
            least_swing),
        "Mount them further apart or slanted away from each other, or design a gait instead.");
  }
  throw Error(
      "robot " + robot.name,
      "Its legs cannot make a straight stride, knees up, within their joints' limits.",
      std::format(
          "Each hip must swing {} degrees either way. Check the limits and standing angles.",
          least_swing));
}

bool alike(const LegDesign& a, const LegDesign& b) {
  bool same = true;
  const auto compare = [&](double x, double y, double most) { same &= std::abs(x - y) <= most; };
  for (const auto size :
       {&LegDesign::pelvis, &LegDesign::femur, &LegDesign::tibia, &LegDesign::aside}) {
    compare(a.*size, b.*size, 1e-3 * a.tibia);
  }
  constexpr double close = 0.1;  // degrees
  compare(a.mount, b.mount, close);
  compare(a.knee.least, b.knee.least, close);
  compare(a.knee.most, b.knee.most, close);
  for (int i = 0; i < 3; ++i) {
    compare(a.limits[i].least, b.limits[i].least, close);
    compare(a.limits[i].most, b.limits[i].most, close);
    compare(a.starts[0][i], b.starts[0][i], close);
    compare(a.starts[1][i], b.starts[1][i], close);
  }
  return same;
}

}  // namespace

LegPlan plan_legs(const Robot& robot) {
  const auto left = std::ranges::count_if(robot.legs, &Leg::is_left);
  const auto right = std::ssize(robot.legs) - left;
  if (left < 3 || left != right) {
    refuse("robot " + robot.name,
           std::format("With {} legs on the left and {} on the right, it cannot walk on two "
                       "tripods.",
                       left, right));
  }
  const Posture posture = posture_of(robot, robot.standing_angles());
  std::vector<MeasuredLeg> legs;
  legs.reserve(robot.legs.size());
  for (int i = 0; i < std::ssize(robot.legs); ++i) legs.push_back(measure(robot, posture, i));

  LegPlan plan{.outputs = joint_outputs(robot)};
  for (MeasuredLeg& leg : with_stride(legs, robot)) {
    const auto twin = std::ranges::find_if(
        plan.designs, [&](const LegDesign& design) { return alike(design, leg.design); });
    leg.mount.design = static_cast<int>(twin - plan.designs.begin());
    if (twin == plan.designs.end()) plan.designs.push_back(leg.design);
    plan.legs.push_back(leg.mount);
  }
  return plan;
}

}  // namespace gaitsmith
