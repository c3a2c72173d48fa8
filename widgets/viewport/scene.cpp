#include "widgets/viewport/scene.h"

#include <optional>

#include <osgViewer/Viewer>

#include "widgets/arena/arena_figure.h"
#include "widgets/viewport/ground.h"
#include "widgets/viewport/markers.h"
#include "widgets/viewport/robot_figure.h"
#include "widgets/viewport/shading.h"

namespace gaitsmith {

struct Scene::Parts {
  osg::ref_ptr<osg::Group> root = new osg::Group;
  Ground ground;
  Markers markers;
  ArenaFigure arena;
  std::optional<RobotFigure> figure;
  osg::ref_ptr<osgViewer::Viewer> viewer = new osgViewer::Viewer;
  osg::ref_ptr<osg::GraphicsContext> window = viewer->setUpViewerAsEmbeddedInWindow(0, 0, 1, 1);
};

Scene::Scene() : parts_(std::make_unique<Parts>()) {
  parts_->root->addChild(parts_->ground.node());
  parts_->root->addChild(parts_->markers.node());
  parts_->root->addChild(parts_->arena.node());
  osgViewer::Viewer& viewer = *parts_->viewer;
  // Left to itself, the viewer would pin this thread, and every thread that it starts, to one core.
  viewer.setUseConfigureAffinity(false);
  viewer.setLightingMode(osg::View::NO_LIGHT);
  viewer.getCamera()->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  viewer.getCamera()->setCullingMode(osg::CullSettings::NO_CULLING);
  viewer.setSceneData(parts_->root);
  viewer.realize();
}

Scene::~Scene() = default;

std::vector<Vector3> Scene::set_robot(const RobotPtr& robot) {
  if (parts_->figure) parts_->root->removeChild(parts_->figure->lit());
  const RobotFigure& figure = parts_->figure.emplace(robot);
  parts_->root->addChild(figure.lit());
  parts_->ground.set_caster(figure.bare());
  parts_->markers.set_robot(*robot);
  parts_->arena.set_robot(*robot);
  return figure.outline();
}

std::vector<Vector3> Scene::corners(const Frame& now) const {
  const Vector3& body = now.body.placement.position;
  std::vector<Vector3> corners;
  for (const osg::Vec3f& corner : parts_->figure->corners()) {
    corners.push_back({corner.x() + body[0], corner.y() + body[1], corner.z()});
  }
  return corners;
}

void Scene::draw(unsigned framebuffer, QSize pixels, const Orbit& orbit, const Look& look,
                 const Frame& now, std::span<const std::shared_ptr<const Frame>> past) {
  // The scene's origin is under the body, so that floats stay exact however far it has walked.
  const Vector3& body = now.body.placement.position;
  const auto local = [&](const Vector3& point) {
    return osg::Vec3d(point[0] - body[0], point[1] - body[1], point[2]);
  };
  const osg::Vec3d sky(0, 0, 1);
  const auto view = osg::Matrixd::lookAt(local(orbit.eye()), local(orbit.target()), sky);
  osg::Camera& camera = *parts_->viewer->getCamera();
  camera.setViewport(0, 0, pixels.width(), pixels.height());
  camera.setViewMatrix(view);
  camera.setProjectionMatrixAsPerspective(Orbit::field_of_view, orbit.aspect(),
                                          orbit.distance() / 20, orbit.distance() * 50);
  camera.getProjectionMatrix().postMultScale(osg::Vec3d(1, -1, 1));  // the top row first
  camera.setClearColor(to_osg(look.floor));

  RobotFigure& figure = *parts_->figure;
  for (const auto& [name, direction] :
       {std::pair("to_sun", sun), std::pair("to_sky", osg::Vec3f(sky))}) {
    figure.lit()
        ->getStateSet()
        ->getOrCreateUniform(name, osg::Uniform::FLOAT_VEC3)
        ->set(osg::Matrixd::transform3x3(direction, view));
  }
  figure.pose(now, look.highlighted_leg);
  parts_->ground.update(body, figure.corners(), orbit, look);
  parts_->markers.update(now, past, look, view);
  parts_->arena.update(now, past, look, view);

  parts_->window->setDefaultFboId(framebuffer);
  parts_->viewer->frame();
}

}  // namespace gaitsmith
