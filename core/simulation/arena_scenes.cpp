#include "core/simulation/arena_scenes.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/optimize/dice.h"
#include "core/simulation/arena_file.h"
#include "core/simulation/arena_obstacles.h"

namespace gaitsmith {
namespace {

using Kind = ArenaObject::Kind;
using Point = Obstacle::Point;

constexpr double wall_width = 0.06;  // m
constexpr double half_room = 2.5;    // m
constexpr double clearance = 0.8;    // m
constexpr std::uint64_t room_stream = 2;
constexpr std::uint64_t corner_stream = 3;

Arena grown(Arena arena, const Robot& robot) {
  const double scale = arena_scale(robot);
  arena.start.x *= scale;
  arena.start.y *= scale;
  for (ArenaObject& object : arena.objects) {
    for (double* length : {&object.pose.x, &object.pose.y, &object.length, &object.width}) {
      *length *= scale;
    }
  }
  return arena;
}

void add_noise(Arena& arena, double noise, Dice& dice) {
  arena.sensors.set("noise", noise);
  arena.sensors.set("noise_seed", static_cast<double>(dice.bits() % 1'000'000'000));
}

Point place_in_room(Dice& dice, double margin) {
  const double x = dice.within(half_room - margin);
  return {x, dice.within(half_room - margin)};
}

// Two convex shapes that do not overlap are nearest at a corner of one of them.
double gap_from_corners(const ArenaObject& one, const ArenaObject& other) {
  const Obstacle target(other);
  const Point middle(one.pose.x, one.pose.y);
  if (!one.is_square()) return target.distance(middle) - one.length / 2;
  double gap = target.distance(middle);
  for (const double side : {0.5, 1.5, 2.5, 3.5}) {
    const double angle = one.pose.heading + side * pi / 2;
    const Point corner =
        middle + one.length / std::numbers::sqrt2 * Point(std::cos(angle), std::sin(angle));
    gap = std::min(gap, target.distance(corner));
  }
  return gap;
}

void scatter_obstacles(Arena& arena, Dice& dice) {
  const std::size_t count = 3 + dice.bits() % 3;
  while (arena.objects.size() < count) {
    const bool box = dice.bits() % 2 == 0;
    const double size = dice.between(0.2, 0.5);
    const Point place = place_in_room(dice, size / 2);
    const ArenaObject next{box ? Kind::box : Kind::cylinder,
                           {place.x(), place.y(), box ? dice.within(pi) : 0},
                           size,
                           size};
    const auto crowds = [&](const ArenaObject& other) {
      return std::min(gap_from_corners(next, other), gap_from_corners(other, next)) < clearance;
    };
    if (std::ranges::none_of(arena.objects, crowds)) arena.add(next);
  }
}

// False if the obstacles seem to leave no room.
bool place_start_and_lamp(Arena& arena, Dice& dice) {
  const std::vector<Obstacle> obstacles = obstacles_of(arena);
  for (int attempt = 0; attempt < 10'000; ++attempt) {
    const Point start = place_in_room(dice, clearance);
    const Point lamp = place_in_room(dice, clearance);
    const auto crowds = [&](const Obstacle& obstacle) {
      return std::min(obstacle.distance(start), obstacle.distance(lamp)) < clearance;
    };
    const double distance = (lamp - start).norm();
    if (distance < 2 || distance > 4 || std::ranges::any_of(obstacles, crowds) ||
        !in_sight(obstacles, start, lamp)) {
      continue;
    }
    arena.start = {start.x(), start.y(), dice.within(pi)};
    arena.add({Kind::lamp, {lamp.x(), lamp.y()}});
    return true;
  }
  return false;
}

}  // namespace

const std::vector<ArenaScene>& arena_scenes() {
  static const std::vector<ArenaScene> scenes{{"obstacles", "Obstacle avoidance"},
                                              {"lamp", "Phototaxis"},
                                              {"lamp-and-obstacles", "Phototaxis among obstacles"},
                                              {"corner-trap", "Corner trap"}};
  return scenes;
}

Arena scene_arena(const std::string& name, const Robot& robot) {
  std::vector<std::string> names;
  for (const ArenaScene& scene : arena_scenes()) names.push_back(scene.name);
  if (!std::ranges::contains(names, name)) {
    throw Error(name, "There is no such scene.", "Use " + list_text(names) + ".");
  }
  const std::string path = "models/arenas/" + name + ".json";
  return grown(read_arena(JsonNode::parse(embedded_file(path), path), robot), robot);
}

Arena random_arena(const Robot& robot, std::uint32_t seed) {
  Dice dice(seed, room_stream);
  Arena arena(robot);
  do {
    arena.objects.clear();
    scatter_obstacles(arena, dice);
  } while (!place_start_and_lamp(arena, dice));
  const double away = half_room + wall_width / 2;
  for (const GroundPose& pose :
       {GroundPose{0, away, 0}, {0, -away, 0}, {away, 0, pi / 2}, {-away, 0, pi / 2}}) {
    arena.add({Kind::wall, pose, 2 * (half_room + wall_width), wall_width});
  }
  add_noise(arena, 0.02, dice);
  return grown(std::move(arena), robot);
}

Arena corner_arena(const Robot& robot, std::uint32_t seed) {
  constexpr double length = 3;  // m; longer than the way out
  Dice dice(seed, corner_stream);
  Arena arena(robot);
  const double half = dice.between(60 * degree, 120 * degree) / 2;
  for (const double side : {-1, 1}) {
    // Its inner face runs from the origin, and it reaches a little past that.
    const Point along(-std::cos(half), side * std::sin(half));
    const Point outwards(std::sin(half), side * std::cos(half));
    const Point middle = (length - wall_width) / 2 * along + wall_width / 2 * outwards;
    arena.add(
        {Kind::wall, {middle.x(), middle.y(), -side * half}, length + wall_width, wall_width});
  }
  arena.start = {-1.5, 0, dice.within(15 * degree)};
  add_noise(arena, 0.05, dice);
  return grown(std::move(arena), robot);
}

Arena with_sensors_of(const Arena* own, Arena scene) {
  if (own == nullptr) return scene;
  for (const Parameter& value : own->sensors) {
    if (!value.name.starts_with("noise")) scene.sensors.set(value.name, value.value);
  }
  return scene;
}

}  // namespace gaitsmith
