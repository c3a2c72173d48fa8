// Triangles for a robot's solids, with every edge rounded so that it catches the light.
#pragma once

#include <vector>

#include <osg/Vec3f>

#include "core/robot/robot.h"

namespace gaitsmith {

struct SolidMesh {
  std::vector<osg::Vec3f> points, normals;
  std::vector<unsigned> triangles;  // three corners each, anticlockwise from outside
};

// In the solid's own frame, before its placement.
SolidMesh mesh_of(const Solid& solid);

}  // namespace gaitsmith
