// What a simulator needs to know of a link beyond its description. Physics and the URDF export both
// take it from here, so that they see one robot.
#pragma once

#include <vector>

#include <Eigen/Core>

#include "core/robot/robot.h"

namespace gaitsmith {

// About its centre of mass, along its own axes; always positive definite. The mass is spread evenly
// through its solids, and these are moved as one so that they balance at the centre of mass.
Eigen::Matrix3d inertia_of(const Link& link);

// What touches the ground is simpler than what is drawn, and the robot's parts pass through each
// other. The body is one box around its solids.
Solid body_collider(const Robot& robot);

// The link that the leg's joint moves is a cylinder from that joint to the next. The last link has
// a thinner one, and then the foot's sphere.
std::vector<Solid> link_colliders(const Leg& leg, int joint);

}  // namespace gaitsmith
