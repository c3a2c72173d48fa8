// The arena in the 3D view: its objects, the sensors' rays, and the sign of a collision.
#pragma once

#include <memory>
#include <span>

#include <osg/Group>

#include "core/simulation/arena.h"
#include "core/simulation/run.h"
#include "widgets/viewport/batch.h"
#include "widgets/viewport/look.h"

namespace gaitsmith {

class ArenaFigure {
 public:
  // As they are drawn, in metres for the hexapod.
  static constexpr double obstacle_height = 0.2;
  static constexpr double lamp_height = 0.3;

  osg::Node* node() const { return root_; }

  void set_robot(const Robot& robot) { scale_ = arena_scale(robot); }
  // As Markers::update.
  void update(const Frame& now, std::span<const std::shared_ptr<const Frame>> past,
              const Look& look, const osg::Matrixd& view);

 private:
  void add_obstacle(const ArenaObject& object, const QColor& colour, const Terrain& terrain);
  void add_lamp(const ArenaObject& lamp, const Terrain& terrain, const osg::Matrixd& view);
  void add_rays(const ArenaReading& reading);
  void add_ball(Batch& batch, const osg::Vec3f& centre, double radius, const osg::Vec4f& colour,
                const osg::Matrixd& view) const;
  osg::Vec3f local(const Vector3& point) const;

  osg::ref_ptr<osg::Group> root_ = new osg::Group;
  Batch patches_{*root_, GL_TRIANGLES, Pass::on_ground};
  Batch solids_{*root_, GL_TRIANGLES, Pass::robot};
  Batch lines_{*root_, GL_LINES, Pass::in_air};
  Batch glows_{*root_, GL_TRIANGLES, Pass::in_air};
  Batch signs_{*root_, GL_TRIANGLES, Pass::on_top};
  Vector3 origin_{};
  double scale_ = 1;
};

}  // namespace gaitsmith
