// A project: one robot, and its gaits and controllers. Copies are cheap, and share their items.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/controllers/controller.h"
#include "core/simulation/world.h"
#include "core/training/trainer.h"

namespace gaitsmith {

// How a controller came about.
struct Training {
  Parameters options;
  std::uint32_t seed = 0;
  int target = 0;           // an item's id; 0 if it had none, or that item is gone
  std::string fingerprint;  // of the robot and the target that it now fits
  TrainingSummary summary;
  std::shared_ptr<const Table> history;
};

struct Item {
  int id = 0;  // from 1, and never used again
  std::string name;
  ControllerPtr controller;
  std::optional<Training> training;
};

// Whatever throws Error leaves the project as it was.
struct Project {
  RobotPtr robot;
  std::vector<Item> items;
  int next_id = 1;
  ArenaPtr arena;  // null for open ground

  const Item* find(int id) const;
  const Item* find(const std::string& name) const;
  const Item& at(const std::string& name) const;  // throws Error, listing the names
  const Item* target_of(const Item& item) const;
  std::string unused_name(const std::string& wanted) const;  // "tripod", then "tripod 2"

  // Throws Error if the name is not a possible one, or is taken and `replace` is false.
  void require_name(const std::string& name, bool replace = false) const;

  // These two return the id. With `replace`, they take the place and the id of an item of that
  // name.
  int add(const std::string& name, ControllerPtr controller, bool replace = false);
  int add_trained(const std::string& name, const TrainingRequest& request, int target,
                  TrainingResult result, bool replace = false);

  // Changes an item, and refits each controller that was trained on it.
  void update(int id, ControllerPtr controller);
  void rename(int id, const std::string& name);
  void remove(int id);

  // Whether it was trained for another robot or target than the project now has.
  bool is_stale(const Item& item) const;
};

}  // namespace gaitsmith
