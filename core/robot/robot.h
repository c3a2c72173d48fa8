// A robot: a body with legs, each a chain of revolute joints. The conventions are URDF's, and the
// body's frame has x forward, y left and z up.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace gaitsmith {

using Vector3 = std::array<double, 3>;

struct Placement {
  Vector3 position{};
  Vector3 rotation{};  // roll, pitch and yaw about the fixed x, y and z axes
};

struct Solid {
  enum class Form { box, cylinder, capsule, sphere };
  enum class Finish { shell, metal, servo, limb, rubber };  // a limb takes its leg's colour

  Form form = Form::box;
  // Full extents along x, y and z. The round forms have their diameter in x, and their axis along
  // z; a capsule's z is the distance between the centres of its ends.
  Vector3 size{};
  Placement placement;
  Finish finish = Finish::shell;
};

// One rigid part, in its own frame.
struct Link {
  double mass = 0;
  Vector3 centre_of_mass{};
  std::vector<Solid> solids;
};

struct Joint {
  std::string name;
  Placement origin;  // of its frame at angle zero, in the frame of the link before
  Vector3 axis{0, 0, 1};
  double lower = 0;
  double upper = 0;
  double standing = 0;
  double speed = 0;   // the servo's, without load
  double torque = 0;  // the servo's, at stall
  Link link;          // the part that it moves
};

struct Leg {
  std::string name;
  std::vector<Joint> joints;  // from the body outwards
  Vector3 foot{};             // the centre of a ball, in the last link's frame
  double foot_radius = 0;

  const Vector3& hip() const { return joints.front().origin.position; }
  bool is_left() const { return hip()[1] > 0; }
  double length() const;  // from the hip to the foot, along the links
};

// Wherever joints are numbered, they go leg by leg, from the body outwards.
struct Robot {
  std::string name;
  Link body;
  std::vector<Leg> legs;

  std::vector<const Joint*> joints() const;
  int first_joint(int leg) const;
  int leg_of(const std::string& joint_name) const;  // -1 if there is no such joint
  int row_of(int leg) const;                        // 0 for the foremost leg of its side
  std::vector<float> standing_angles() const;
  double mass() const;
  double body_length() const;  // the greatest distance between hips, along x or y
};

using RobotPtr = std::shared_ptr<const Robot>;

}  // namespace gaitsmith
