#include "core/robot/robot.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gaitsmith {

double Leg::length() const {
  const auto norm = [](const Vector3& v) { return std::hypot(v[0], v[1], v[2]); };
  double sum = norm(foot);
  for (const Joint& joint : joints | std::views::drop(1)) sum += norm(joint.origin.position);
  return sum;
}

std::vector<const Joint*> Robot::joints() const {
  std::vector<const Joint*> all;
  for (const Leg& leg : legs) {
    for (const Joint& joint : leg.joints) all.push_back(&joint);
  }
  return all;
}

int Robot::first_joint(int leg) const {
  int count = 0;
  for (int before = 0; before < leg; ++before)
    count += static_cast<int>(legs[before].joints.size());
  return count;
}

int Robot::leg_of(const std::string& joint_name) const {
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    if (std::ranges::contains(legs[leg].joints, joint_name, &Joint::name)) return leg;
  }
  return -1;
}

int Robot::row_of(int leg) const {
  return static_cast<int>(std::ranges::count_if(legs, [&](const Leg& other) {
    return other.is_left() == legs[leg].is_left() && other.hip()[0] > legs[leg].hip()[0];
  }));
}

std::vector<float> Robot::standing_angles() const {
  std::vector<float> angles;
  for (const Joint* joint : joints()) angles.push_back(static_cast<float>(joint->standing));
  return angles;
}

double Robot::mass() const {
  double sum = body.mass;
  for (const Joint* joint : joints()) sum += joint->link.mass;
  return sum;
}

double Robot::body_length() const {
  double longest = 0;
  for (const Leg& a : legs) {
    for (const Leg& b : legs) {
      longest = std::max({longest, a.hip()[0] - b.hip()[0], a.hip()[1] - b.hip()[1]});
    }
  }
  return longest;
}

}  // namespace gaitsmith
