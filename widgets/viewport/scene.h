// The OpenSceneGraph scene and its viewer. An OpenGL context must be current for every call.
#pragma once

#include <QSize>
#include <memory>
#include <span>
#include <vector>

#include "core/simulation/run.h"
#include "widgets/viewport/look.h"
#include "widgets/viewport/orbit.h"

namespace gaitsmith {

class Scene {
 public:
  Scene();
  ~Scene();

  // Returns the outline of the standing robot, for Orbit::frame.
  std::vector<Vector3> set_robot(const RobotPtr& robot);

  // `past` are the frames that the foot traces pass through.
  void draw(unsigned framebuffer, QSize pixels, const Orbit& orbit, const Look& look,
            const Frame& now, std::span<const std::shared_ptr<const Frame>> past);
  // In the world, eight around each part of the robot, just after `now` has been drawn.
  std::vector<Vector3> corners(const Frame& now) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace gaitsmith
