#include "core/simulation/arena.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/robot/stance.h"
#include "core/simulation/arena_sensors.h"

namespace gaitsmith {
namespace {

using Kind = ArenaObject::Kind;

constexpr double hexapod_reach = 0.23;  // m

Parameters place_parameters(const GroundPose& pose) {
  constexpr double far = Arena::farthest;
  return {
      {"x", "X", "Where its middle is; to the right in the plan.", Unit::metre, -far, far, pose.x},
      {"y", "Y", "Where its middle is; upwards in the plan.", Unit::metre, -far, far, pose.y}};
}

Parameter size_parameter(const char* name, const char* label, const char* help, double value) {
  return {name, label, help, Unit::metre, Arena::thinnest, Arena::longest, value};
}

}  // namespace

Arena::Arena(const Robot& robot) : sensors(sensor_parameters(robot)) {}

const ArenaObject* Arena::find(int id) const {
  const auto found = std::ranges::find(objects, id, &ArenaObject::id);
  return found == objects.end() ? nullptr : &*found;
}

const ArenaObject& Arena::at(int id) const {
  if (const ArenaObject* object = find(id)) return *object;
  std::vector<std::string> ids;
  ids.reserve(objects.size());
  for (const ArenaObject& object : objects) ids.push_back(std::to_string(object.id));
  throw Error("arena", std::format("It has no object {}.", id),
              ids.empty() ? "It is empty." : "Use " + list_text(ids) + ".");
}

int Arena::add(ArenaObject object) {
  if (objects.size() >= most_objects) {
    throw Error("arena", std::format("It holds at most {} objects.", most_objects),
                "Remove one first.");
  }
  Parameters checked = object_parameters(object);
  for (const Parameter& value : object_parameters(object)) checked.set(value.name, value.value);
  for (object.id = 1; find(object.id) != nullptr;) ++object.id;
  return objects.emplace_back(object).id;
}

void Arena::remove(int id) { objects.erase(objects.begin() + (&at(id) - objects.data())); }

void Arena::update(int id, const Parameters& values) {
  ArenaObject& object = objects[&at(id) - objects.data()];
  object = with_values(object, values);
}

Arena editable(const ArenaPtr& arena, const Robot& robot) { return arena ? *arena : Arena(robot); }

double arena_scale(const Robot& robot) {
  double reach = 0;
  for (const Vector3& foot : standing_stance(robot).feet) {
    reach = std::max(reach, std::hypot(foot[0], foot[1]));
  }
  // In round steps, so that sizes stay round too.
  return std::clamp(std::round(20 * reach / hexapod_reach) / 20, 0.2, 8.0);
}

const std::vector<std::string>& object_kinds() {
  static const std::vector<std::string> names{"wall", "box", "cylinder", "lamp"};
  return names;
}

const std::string& name_of(Kind kind) { return object_kinds()[std::to_underlying(kind)]; }

Kind object_kind(const std::string& name) {
  const auto found = std::ranges::find(object_kinds(), name);
  if (found != object_kinds().end()) return static_cast<Kind>(found - object_kinds().begin());
  throw Error(name, "There is no such kind of object.", "Use " + list_text(object_kinds()) + ".");
}

ArenaObject usual_object(Kind kind, const Robot& robot) {
  if (kind == Kind::lamp) return {kind};
  const double scale = arena_scale(robot);
  if (kind == Kind::wall) return {kind, {}, 1.5 * scale, 0.06 * scale};
  return {kind, {}, 0.35 * scale, 0.35 * scale};
}

Parameters object_parameters(const ArenaObject& object) {
  Parameters values =
      object.is_square() ? pose_parameters(object.pose) : place_parameters(object.pose);
  if (object.is_square()) {
    values.add(size_parameter("length", "Length", "Along its heading.", object.length));
    values.add(size_parameter("width", "Width", "Across its heading.", object.width));
  } else if (object.is_solid()) {
    values.add(size_parameter("diameter", "Diameter", "From side to side.", object.length));
  }
  return values;
}

ArenaObject with_values(ArenaObject object, const Parameters& values) {
  object.pose = {values["x"], values["y"], object.is_square() ? values["heading"] : 0};
  if (object.is_square()) {
    object.length = values["length"];
    object.width = values["width"];
  } else if (object.is_solid()) {
    object.length = object.width = values["diameter"];
  }
  return object;
}

Parameters pose_parameters(const GroundPose& pose) {
  Parameters values = place_parameters(pose);
  values.add(
      {"heading", "Heading", "Anticlockwise from x.", Unit::radian, -2 * pi, 2 * pi, pose.heading});
  return values;
}

GroundPose pose_from(const Parameters& values) {
  return {values["x"], values["y"], values["heading"]};
}

}  // namespace gaitsmith
