// Coloured triangles or lines that are made anew for each frame, and drawn in one call.
#pragma once

#include <initializer_list>

#include <osg/Geometry>

#include "widgets/viewport/shading.h"

namespace gaitsmith {

class Batch {
 public:
  Batch(osg::Group& parent, GLenum primitive, Pass pass);

  // `line_width` is in device pixels.
  void clear(float line_width = 1);
  void add(std::initializer_list<osg::Vec3f> points, const osg::Vec4f& colour);
  // `x` and `y` are two radii. Its quarters take the two colours in turn.
  void add_disc(const osg::Vec3f& centre, const osg::Vec3f& x, const osg::Vec3f& y,
                const osg::Vec4f& colour, const osg::Vec4f& other);
  // A level disc.
  void add_spot(const osg::Vec3f& centre, float radius, const osg::Vec4f& colour);

 private:
  // The parent owns them all.
  osg::Geometry* geometry_ = new_geometry();
  osg::Vec3Array* points_ = new osg::Vec3Array;
  osg::Vec4Array* colours_ = new osg::Vec4Array;
  osg::DrawArrays* range_;
};

inline osg::Vec3f on_ground(const osg::Vec3f& point) { return {point.x(), point.y(), 0}; }

}  // namespace gaitsmith
