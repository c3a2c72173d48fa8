// The ground: a grid that never ends, and the robot's shadow on it.
#pragma once

#include <osg/Camera>
#include <osg/MatrixTransform>

#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"

namespace gaitsmith {

class Ground {
 public:
  Ground();

  osg::Node* node() const { return root_; }

  // The robot, which reaches that far from its body's origin.
  void set_caster(osg::Node* caster, double reach);
  // The scene's origin is on the ground under `body`.
  void update(const Vector3& body, const Orbit& orbit, const Look& look);

 private:
  osg::ref_ptr<osg::Group> root_ = new osg::Group;
  osg::ref_ptr<osg::MatrixTransform> grid_ = new osg::MatrixTransform;
  osg::ref_ptr<osg::MatrixTransform> shadow_ = new osg::MatrixTransform;
  osg::ref_ptr<osg::Camera> silhouette_, blur_;
  double reach_ = 1;
};

}  // namespace gaitsmith
