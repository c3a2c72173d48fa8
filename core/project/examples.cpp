#include "core/project/examples.h"

#include "core/controllers/reactive.h"
#include "core/simulation/arena_scenes.h"

namespace gaitsmith {

Project example_project(const RobotPtr& robot, const std::string& scene) {
  Project project{.robot = robot, .arena = std::make_shared<Arena>(scene_arena(scene, *robot))};
  project.add("reactive", reactive_family().make(robot));
  return project;
}

}  // namespace gaitsmith
