// A robot as the evolved controllers see it: the paper's three-angle legs (its Fig. 6), and how
// each drives the robot's joints. As in the paper, the leg angles are in degrees.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/controllers/shape.h"
#include "core/runtime/evolved.h"

namespace gaitsmith {

// The hip forwards of its standing angle; the femur and the tibia upwards from the horizontal.
using LegPose = std::array<double, runtime::leg_angles>;

struct AngleRange {
  double least = 0;
  double most = 0;
};

// Legs that are alike, or mirror images, share one design and so one pair of genomes.
struct LegDesign {
  double pelvis = 0;  // m
  double femur = 0;
  double tibia = 0;
  double aside = 0;  // m by which the plane of the femur and tibia passes ahead of the hip's axis
  double mount = 0;  // degrees forwards of square to the body, when the hip angle is zero
  std::array<AngleRange, runtime::leg_angles> limits{};
  AngleRange knee;                                    // of the tibia angle less the femur angle
  std::array<LegPose, runtime::leg_phases> starts{};  // each phase ends on the other's start

  // Eqs. 1 to 9, in metres: outwards from the hip, forwards, and up from the femur's joint.
  Vector3 foot(const LegPose& pose) const;
};

// Its joints are offset + scale * (hip, femur, tibia - femur), in radians. Each scale is one
// degree, plus or minus.
struct LegMount {
  std::string name;
  int design = 0;
  bool right = false;
  bool second_tripod = false;
  std::array<double, runtime::leg_angles> offsets{};
  std::array<double, runtime::leg_angles> scales{};

  std::array<double, runtime::leg_angles> joints(const LegPose& pose) const;
};

struct LegPlan {
  std::vector<LegDesign> designs;
  std::vector<LegMount> legs;
  std::vector<Output> outputs;  // three for each leg

  std::string legs_of(int design) const;  // "LF and RF"
};

// Throws Error, saying why, if the evolved controllers cannot drive the robot.
LegPlan plan_legs(const Robot& robot);

Json plan_json(const LegPlan& plan);
LegPlan read_plan(const JsonNode& node);

}  // namespace gaitsmith
