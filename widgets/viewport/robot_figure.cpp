#include "widgets/viewport/robot_figure.h"

#include <algorithm>
#include <utility>

#include <osg/FrontFace>
#include <osg/Geometry>

#include "core/robot/kinematics.h"
#include "core/robot/paint.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/shading.h"
#include "widgets/viewport/solid_mesh.h"

namespace gaitsmith {
namespace {

// Everything is in the eye's frame. A colour's alpha is its gloss.
constexpr const char* vertex_source = R"(
  varying vec3 normal;
  varying vec4 paint;
  void main() {
    normal = gl_NormalMatrix * gl_Normal;
    paint = vec4(gl_Color.rgb * gl_Color.rgb, gl_Color.a);
    gl_Position = ftransform();
  })";

// The sun, the sky and a lamp beside the camera, added with a gamma of two.
constexpr const char* fragment_source = R"(
  uniform vec3 to_sun, to_sky;
  uniform vec4 glow;
  varying vec3 normal;
  varying vec4 paint;
  void main() {
    vec3 n = normalize(normal);
    float lamp = max(dot(n, vec3(-0.45, 0.35, 0.82)), 0.0);
    float light = 0.28 + 0.1 * dot(n, to_sky) + 0.36 * max(dot(n, to_sun), 0.0) + 0.6 * lamp * lamp;
    float shine = max(dot(n, vec3(-0.24, 0.42, 0.875)), 0.0);
    shine *= shine; shine *= shine; shine *= shine; shine *= shine;
    float rim = 1.0 - abs(n.z);
    vec3 colour = mix(paint.rgb, glow.rgb, glow.a) * (light + 0.5 * glow.a);
    gl_FragColor = vec4(sqrt(colour + paint.a * (0.3 * shine * shine + 0.07 * rim * rim)), 1.0);
  })";

osg::Matrixd to_osg(const Eigen::Isometry3d& transform) { return osg::Matrixd(transform.data()); }

float gloss_of(Solid::Finish finish) {
  switch (finish) {
    case Solid::Finish::shell:
    case Solid::Finish::limb:
      return 0.5F;
    case Solid::Finish::metal:
      return 1;
    case Solid::Finish::servo:
      return 0.55F;
    case Solid::Finish::rubber:
      return 0.2F;
  }
  std::unreachable();
}

osg::Geometry* geometry_of(const Link& link, int leg) {
  auto* points = new osg::Vec3Array;
  auto* normals = new osg::Vec3Array;
  auto* paints = new osg::Vec4Array;
  auto* triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
  for (const Solid& solid : link.solids) {
    const SolidMesh mesh = mesh_of(solid);
    const osg::Matrixd placement = to_osg(transform_of(solid.placement));
    for (const unsigned corner : mesh.triangles) triangles->push_back(points->size() + corner);
    for (const osg::Vec3f& point : mesh.points) points->push_back(point * placement);
    for (const osg::Vec3f& normal : mesh.normals) {
      normals->push_back(osg::Matrixd::transform3x3(normal, placement));
    }
    paints->resize(points->size(),
                   gaitsmith::to_osg(QColor(paint_of(solid.finish, leg)), gloss_of(solid.finish)));
  }
  osg::Geometry* geometry = new_geometry();
  geometry->setVertexArray(points);
  geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
  geometry->setColorArray(paints, osg::Array::BIND_PER_VERTEX);
  geometry->addPrimitiveSet(triangles);
  return geometry;
}

}  // namespace

RobotFigure::RobotFigure(RobotPtr robot) : robot_(std::move(robot)) {
  shade(*lit_, Pass::robot, vertex_source, fragment_source);
  lit_->getStateSet()->addUniform(new osg::Uniform("glow", osg::Vec4f()));
  // The picture is drawn upside down, as an image has its rows.
  lit_->getStateSet()->setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
  lit_->addChild(body_);
  body_->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
  body_->addChild(geometry_of(robot_->body, -1));
  for (int leg = 0; leg < std::ssize(robot_->legs); ++leg) {
    auto* group = new osg::Group;
    body_->addChild(group);
    group->getOrCreateStateSet()->addUniform(
        glows_.emplace_back(new osg::Uniform("glow", osg::Vec4f())));
    for (const Joint& joint : robot_->legs[leg].joints) {
      group->addChild(links_.emplace_back(new osg::MatrixTransform));
      links_.back()->addChild(geometry_of(joint.link, leg));
    }
  }

  pose({.angles = robot_->standing_angles()}, -1);
  const std::vector<osg::Vec3f> standing = corners();
  const float lowest =
      std::ranges::min(standing, {}, [](const osg::Vec3f& p) { return p.z(); }).z();
  for (const osg::Vec3f& point : standing)
    outline_.push_back({point.x(), point.y(), point.z() - lowest});
}

std::vector<osg::Vec3f> RobotFigure::corners() const {
  std::vector<osg::Vec3f> corners;
  const auto add_box = [&](const osg::Group& link, const osg::Matrixd& placement) {
    osg::BoundingBox box = link.getChild(0)->asDrawable()->getBoundingBox();
    box.expandBy(osg::Vec3f());  // a link may have no solids
    for (unsigned corner = 0; corner < 8; ++corner)
      corners.push_back(box.corner(corner) * placement);
  };
  add_box(*body_, body_->getMatrix());
  for (const osg::MatrixTransform* link : links_)
    add_box(*link, link->getMatrix() * body_->getMatrix());
  return corners;
}

void RobotFigure::pose(const Frame& frame, int highlighted_leg) {
  Placement placement = frame.body.placement;
  placement.position[0] = placement.position[1] = 0;
  body_->setMatrix(to_osg(transform_of(placement)));
  const std::optional<Dynamics>& dynamics = frame.body.dynamics;
  const Posture posture = posture_of(*robot_, dynamics ? dynamics->angles : frame.angles);
  for (std::size_t link = 0; link < links_.size(); ++link) {
    links_[link]->setMatrix(to_osg(posture.links[link]));
  }
  for (int leg = 0; leg < std::ssize(glows_); ++leg) {
    const osg::Vec4f colour = gaitsmith::to_osg(leg_colour(leg));
    glows_[leg]->set(osg::Vec4f(colour.r() * colour.r(), colour.g() * colour.g(),
                                colour.b() * colour.b(), leg == highlighted_leg ? 0.85F : 0));
  }
}

}  // namespace gaitsmith
