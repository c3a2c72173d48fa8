// The robot in the scene: one mesh, and so one draw call, for each link.
#pragma once

#include <vector>

#include <osg/MatrixTransform>

#include "core/simulation/run.h"

namespace gaitsmith {

class RobotFigure {
 public:
  explicit RobotFigure(RobotPtr robot);

  // The same meshes twice: lit, and bare for the shadow. Both stand on the ground under the body.
  osg::Node* lit() const { return lit_; }
  osg::Node* bare() const { return body_; }

  // Points that bound the standing robot, from the ground under its origin.
  const std::vector<Vector3>& outline() const { return outline_; }
  // Points that bound it as it is posed, in the scene.
  std::vector<osg::Vec3f> corners() const;

  void pose(const Frame& frame, int highlighted_leg);

 private:
  RobotPtr robot_;
  osg::ref_ptr<osg::Group> lit_ = new osg::Group;
  osg::ref_ptr<osg::MatrixTransform> body_ = new osg::MatrixTransform;
  std::vector<osg::MatrixTransform*> links_;
  std::vector<osg::Uniform*> glows_;  // one for each leg
  std::vector<Vector3> outline_;
};

}  // namespace gaitsmith
