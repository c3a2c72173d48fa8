#include "core/project/examples.h"

#include "core/controllers/reactive.h"
#include "core/simulation/arena_scenes.h"

namespace gaitsmith {

int add_reactive_control(Project& project) {
  return project.add(project.unused_name("reactive"), reactive_family().make(project.robot));
}

Project example_project(const RobotPtr& robot, const std::string& scene) {
  Project project{.robot = robot, .arena = std::make_shared<Arena>(scene_arena(scene, *robot))};
  add_reactive_control(project);
  return project;
}

}  // namespace gaitsmith
