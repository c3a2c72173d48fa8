#include "core/simulation/arena_file.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

constexpr int largest_id = 1'000'000;

void require_keys(const JsonNode& node, const std::vector<std::string>& known) {
  for (const std::string& key : node.keys()) {
    if (std::ranges::contains(known, key)) continue;
    throw Error(node[key].place(), "There is no such key.", "Use " + list_text(known) + ".");
  }
}

// Each of the values must be there, beside the `other` keys.
Parameters read_values(const JsonNode& node, Parameters values, std::vector<std::string> other) {
  for (const Parameter& value : values) {
    values.set(value.name, node[value.name].number(value.minimum, value.maximum));
    other.push_back(value.name);
  }
  require_keys(node, other);
  return values;
}

ArenaObject read_object(const JsonNode& node, const Arena& arena) {
  ArenaObject object{.id = static_cast<int>(node["id"].integer(1, largest_id))};
  if (arena.find(object.id) != nullptr) node["id"].fail("Another object has this id.");
  const std::string kind = node["kind"].text();
  try {
    object.kind = object_kind(kind);
  } catch (const Error& error) {
    throw Error(node.place(), error.what(), "");
  }
  return with_values(object, read_values(node, object_parameters(object), {"id", "kind"}));
}

}  // namespace

Arena read_arena(const JsonNode& node, const Robot& robot) {
  require_keys(node, {"start", "objects", "sensors"});
  Arena arena(robot);
  arena.start = pose_from(read_values(node["start"], pose_parameters({}), {}));
  for (const JsonNode& entry : node["objects"].list(0, Arena::most_objects)) {
    arena.objects.push_back(read_object(entry, arena));
  }
  if (node.has("sensors")) arena.sensors.read(node["sensors"]);
  return arena;
}

Json arena_json(const Arena& arena) {
  Json objects = Json::array();
  for (const ArenaObject& object : arena.objects) {
    objects.push_back({{"id", object.id}, {"kind", name_of(object.kind)}});
    objects.back().update(object_parameters(object).to_json());
  }
  return {{"start", pose_parameters(arena.start).to_json()},
          {"objects", std::move(objects)},
          {"sensors", arena.sensors.to_json()}};
}

}  // namespace gaitsmith
