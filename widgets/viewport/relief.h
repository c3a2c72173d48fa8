// Ground that is not flat: the very triangles that physics has, with the grid and the shadow.
#pragma once

#include <osg/Geometry>
#include <osg/MatrixTransform>

#include "core/simulation/terrain.h"
#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"
#include "widgets/viewport/shading.h"

namespace gaitsmith {

class Relief {
 public:
  Relief();

  // Its picture is to be the shadow's.
  osg::Node* node() const { return root_; }

  // The scene's origin is under `body`. `shadow` is where the picture would lie at height zero.
  void update(const Vector3& body, const Orbit& orbit, const Look& look,
              const osg::BoundingBox& shadow);

 private:
  void build();

  osg::ref_ptr<osg::MatrixTransform> root_ = new osg::MatrixTransform;
  osg::Geometry* mesh_ = new_geometry();  // the root owns it
  // What the mesh covers. Its points count from `centre_`.
  Terrain terrain_;
  osg::Vec2d centre_;
  double reach_ = 0;
  GroundGrid grid_;
};

}  // namespace gaitsmith
