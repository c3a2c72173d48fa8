// What is drawn about the walk: foot traces, the support polygon, the centre of mass and the
// forces on the feet.
#pragma once

#include <memory>
#include <span>

#include <osg/Group>

#include "core/simulation/run.h"
#include "widgets/viewport/batch.h"
#include "widgets/viewport/look.h"

namespace gaitsmith {

class Markers {
 public:
  osg::Node* node() const { return root_; }

  void set_robot(const Robot& robot);
  // `past` leads up to `now`. `view` takes the scene, whose origin is at height zero under the
  // body, to the eye.
  void update(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
              const Look& look, const osg::Matrixd& view);

 private:
  void add_traces(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                  int highlighted_leg);
  void add_support(const BodyState& body);
  void add_centre_of_mass(const BodyState& body, const QColor& ink, const osg::Matrixd& view);
  void add_forces(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
                  const osg::Matrixd& view);
  osg::Vec3f local(const Vector3& point) const;
  osg::Vec3f ground_under(const Vector3& point) const;

  osg::ref_ptr<osg::Group> root_ = new osg::Group;
  Batch patches_{*root_, GL_TRIANGLES, Pass::on_ground};
  Batch lines_{*root_, GL_LINES, Pass::in_air};
  Batch signs_{*root_, GL_TRIANGLES, Pass::on_top};
  Vector3 origin_{};
  Terrain terrain_;
  float size_ = 0;  // m; the marks are a few times this across
  double weight_ = 0;
};

}  // namespace gaitsmith
