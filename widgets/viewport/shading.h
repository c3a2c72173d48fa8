// What the parts of the scene share. They are drawn with GLSL 1.20, which every desktop has.
#pragma once

#include <QColor>

#include <osg/Vec3f>
#include <osg/Vec4f>

namespace osg {
class Geometry;
class Node;
}  // namespace osg

namespace gaitsmith {

// The order of drawing.
enum class Pass { texture = 1, relief, shadow, grid, on_ground, robot, in_air, on_top };

// Towards the light, which casts the shadow and shades the robot.
inline const osg::Vec3f sun(0.26F, 0.22F, 0.94F);

inline osg::Vec4f to_osg(const QColor& colour, float opacity = 1) {
  return {colour.redF(), colour.greenF(), colour.blueF(), opacity};
}

// Only the relief and the robot write depth, and only they and what is in the air test it.
void shade(osg::Node& node, Pass pass, const char* vertex_source, const char* fragment_source);

// One that draws from buffer objects, and is never culled.
osg::Geometry* new_geometry();

// From -1 to 1 in x and y.
osg::Geometry* new_square();

}  // namespace gaitsmith
