// The ground: a grid that never ends or a relief, and the robot's shadow on it.
#pragma once

#include <span>

#include <osg/Camera>
#include <osg/MatrixTransform>

#include "widgets/viewport/batch.h"
#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"
#include "widgets/viewport/relief.h"

namespace gaitsmith {

class Ground {
 public:
  Ground();

  osg::Node* node() const { return root_; }

  void set_caster(osg::Node* caster);
  // The scene's origin is at height zero under `body`, and `corners` bound the caster in it.
  void update(const Vector3& body, std::span<const osg::Vec3f> corners, const Orbit& orbit,
              const Look& look);

 private:
  void lay_grid(const Vector3& body, const Orbit& orbit, const Look& look);
  // Returns where it lies at height zero.
  osg::BoundingBox cast_shadow(std::span<const osg::Vec3f> corners, const Look& look);

  osg::ref_ptr<osg::Group> root_ = new osg::Group;
  Batch grid_{*root_, GL_LINES, Pass::grid};
  osg::ref_ptr<osg::MatrixTransform> shadow_ = new osg::MatrixTransform;
  Relief relief_;
  osg::ref_ptr<osg::Camera> silhouette_, blur_;
};

}  // namespace gaitsmith
