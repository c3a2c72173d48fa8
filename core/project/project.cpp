#include "core/project/project.h"

#include <QCryptographicHash>
#include <QString>
#include <algorithm>
#include <format>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/controllers/capabilities.h"
#include "core/robot/robot_file.h"

namespace gaitsmith {
namespace {

constexpr std::size_t longest_name = 200;  // bytes

std::string fingerprint_of(const Robot& robot, const Controller* target) {
  const Json both{robot_json(robot), target != nullptr ? target->save() : Json()};
  const std::vector<std::uint8_t> bytes = Json::to_cbor(both);
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(16).toStdString();
}

Item& item_of(Project& project, int id) {
  const auto found = std::ranges::find(project.items, id, &Item::id);
  if (found == project.items.end()) throw Error("", "That item is no longer in the project.", "");
  return *found;
}

// The controllers that learned that item live on by themselves.
void forget_target(Project& project, int id) {
  for (Item& item : project.items) {
    if (!item.training || item.training->target != id) continue;
    item.training->target = 0;
    item.training->fingerprint = fingerprint_of(*project.robot, nullptr);
  }
}

// Where that fails, the item stays as it is, and is stale.
void refit(Item& item, const RobotPtr& robot, const ControllerPtr& target) {
  const Trainer* const trainer = find_trainer(item.controller->kind());
  if (trainer == nullptr || trainer->refit == nullptr) return;
  Training& training = *item.training;
  try {
    target->require_usable("", {});
    TrainingResult result =
        trainer->refit(*item.controller, {robot, target, training.options, training.seed});
    item.controller = std::move(result.controller);
    training.summary = std::move(result.summary);
    training.fingerprint = fingerprint_of(*robot, target.get());
  } catch (const Error&) {
    return;
  }
}

}  // namespace

const Item* Project::find(int id) const {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? nullptr : &*found;
}

const Item* Project::find(const std::string& name) const {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() ? nullptr : &*found;
}

const Item& Project::at(const std::string& name) const {
  if (const Item* item = find(name)) return *item;
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  throw Error(name, "The project has no gait or controller of that name.",
              names.empty() ? "It is empty: design or import a gait first."
                            : "It has " + list_text(names, "and") + ".");
}

const Item* Project::target_of(const Item& item) const {
  return item.training ? find(item.training->target) : nullptr;
}

std::string Project::unused_name(const std::string& wanted) const {
  std::string name = wanted;
  for (int number = 2; find(name) != nullptr; ++number) name = std::format("{} {}", wanted, number);
  return name;
}

void Project::require_name(const std::string& name, bool replace) const {
  const QString text = QString::fromStdString(name);
  if (text.trimmed().isEmpty() || name.size() > longest_name || text.toStdString() != name) {
    throw Error("name", "It is empty, too long, or not UTF-8 text.",
                std::format("Give a name of 1 to {} bytes.", longest_name));
  }
  if (!replace && find(name) != nullptr) {
    throw Error(name, "The project already has an item of that name.", "Choose another.");
  }
}

int Project::add(const std::string& name, ControllerPtr controller, bool replace) {
  require_name(name, replace);
  const Item* const old = find(name);
  Item& item = old != nullptr ? item_of(*this, old->id) : items.emplace_back(next_id++, name);
  item.controller = std::move(controller);
  item.training.reset();
  if (item.controller->as<CycleSource>() == nullptr) forget_target(*this, item.id);
  return item.id;
}

int Project::add_trained(const std::string& name, const TrainingRequest& request, int target,
                         TrainingResult result, bool replace) {
  if (!result.controller) {
    throw Error(name, "Training stopped before it had a controller.", "Let it run for longer.");
  }
  const int id = add(name, std::move(result.controller), replace);
  Item& item = item_of(*this, id);
  const Item* const learned = request.target && target != id ? find(target) : nullptr;
  item.training = {
      request.options,
      request.seed,
      learned != nullptr ? target : 0,
      fingerprint_of(*request.robot, learned != nullptr ? request.target.get() : nullptr),
      std::move(result.summary),
      std::make_shared<Table>(std::move(result.history))};
  // The target may have been edited while the training ran.
  if (learned != nullptr && is_stale(item)) refit(item, robot, learned->controller);
  return id;
}

void Project::update(int id, ControllerPtr controller) {
  Item& edited = item_of(*this, id);
  const ControllerPtr before = std::exchange(edited.controller, std::move(controller));
  if (edited.training && before->save() != edited.controller->save()) {
    const Trainer* const trainer = find_trainer(before->kind());
    if (target_of(edited) != nullptr) {
      edited.training->summary = {
          .verdict = "It was edited after training, so it may no longer follow its target."};
    } else if (trainer != nullptr && (trainer->needs_target || trainer->in_physics)) {
      edited.training->summary = {
          .verdict = "It was edited after training, so it may no longer walk as it did."};
    }
  }
  for (Item& item : items) {
    if (target_of(item) == &edited) refit(item, robot, edited.controller);
  }
}

void Project::rename(int id, const std::string& name) {
  Item& item = item_of(*this, id);
  if (name != item.name) require_name(name);
  item.name = name;
}

void Project::remove(int id) {
  std::erase_if(items, [&](const Item& item) { return item.id == id; });
  forget_target(*this, id);
}

bool Project::is_stale(const Item& item) const {
  const Item* const target = target_of(item);
  return item.training &&
         item.training->fingerprint !=
             fingerprint_of(*robot, target != nullptr ? target->controller.get() : nullptr);
}

}  // namespace gaitsmith
