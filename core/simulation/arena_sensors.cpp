#include "core/simulation/arena_sensors.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <Eigen/Geometry>

#include "core/optimize/dice.h"
#include "core/simulation/arena_obstacles.h"

namespace gaitsmith {
namespace {

using Point = Obstacle::Point;

// Box and Muller's method.
double normal(Dice& dice) {
  const double size = std::sqrt(-2 * std::log(1 - dice.between(0, 1)));
  return size * std::cos(dice.within(pi));
}

}  // namespace

Parameters sensor_parameters(const Robot& robot) {
  const double scale = arena_scale(robot);
  double front = 0;
  double side = 0;
  for (const Leg& leg : robot.legs) {
    front = std::max(front, leg.hip()[0]);
    side = std::max(side, std::abs(leg.hip()[1]));
  }
  const double room = std::max({0.4 * scale, front, side});

  Parameters all{{"noise", "Noise", "The standard deviation of each reading, which spans -1 to 1.",
                  Unit::none, 0, 0.5, 0.02}};
  std::string group;
  const auto length = [&](const char* name, const char* label, const char* help, double least,
                          double most, double value) {
    all.add({name, label, help, Unit::metre, least, most, value, false, {}, group});
  };
  const auto angle = [&](const char* name, const char* label, const char* help, double most,
                         double value) {
    all.add({name, label, help, Unit::radian, 0, most * degree, value * degree, false, {}, group});
  };
  length("inner_range", "Inner range", "How far the inner infrared pair, IR2 and IR3, sees.", 0,
         3 * scale, 0.8 * scale);
  length("outer_range", "Outer range", "How far the outer infrared pair, IR1 and IR4, sees.", 0,
         3 * scale, 0.33 * scale);
  length("light_range", "Light range", "The distance at which a lamp is no longer seen.", 0,
         20 * scale, 8.3 * scale);

  group = "Fields of view";
  angle("inner_aim", "Inner aim", "From straight ahead to the middle of an inner cone.", 90, 12);
  angle("inner_view", "Inner view", "The width of an inner cone.", 120, 48);
  angle("outer_aim", "Outer aim", "From straight ahead to the middle of an outer cone.", 180, 70);
  angle("outer_view", "Outer view", "The width of an outer cone.", 120, 66);
  angle("light_view", "Light view", "How far round its own side a light sensor sees.", 180, 180);
  angle("light_overlap", "Light overlap", "How far a light sensor sees across the midline.", 90,
        40);
  length("light_near", "Full light",
         "The distance within which a lamp gives the full reading, from any side.", 0, 3 * scale,
         0.3 * scale);

  group = "Mounting";
  length("forward", "Forward", "From the body's origin to the sensors.", -room, room, front);
  length("inner_side", "Inner side", "From the midline to an inner sensor and a light sensor.", 0,
         room, side / 2);
  length("outer_side", "Outer side", "From the midline to an outer sensor.", 0, room, side);
  all.add({"noise_seed",
           "Noise seed",
           "The same seed gives the same noise.",
           Unit::none,
           0,
           1e9,
           1,
           true,
           {},
           group});
  return all;
}

struct ArenaSensors::Cone {
  Point place;
  std::array<Point, ArenaReading::rays_in_cone> directions;
  double range = 0;
};

// From the robot's frame to the world's.
struct ArenaSensors::Mount {
  Vector3 body;
  Eigen::Matrix2d turn;

  Point place(const Point& local) const { return Point(body[0], body[1]) + turn * local; }
  SensorRay ray(const Point& from, const Point& direction, double length, double range) const {
    const Point to = from + length * direction;
    return {{from.x(), from.y(), body[2]}, {to.x(), to.y(), body[2]}, length < range};
  }
};

ArenaSensors::ArenaSensors(const Arena& arena)
    : obstacles_(obstacles_of(arena)),
      forward_(arena.sensors["forward"]),
      overlap_(arena.sensors["light_overlap"]),
      light_back_(arena.sensors["light_view"]),
      light_near_(arena.sensors["light_near"]),
      light_range_(arena.sensors["light_range"]),
      light_side_(arena.sensors["inner_side"]),
      noise_(arena.sensors["noise"]),
      seed_(arena.sensors.whole("noise_seed")) {
  for (const ArenaObject& object : arena.objects) {
    if (!object.is_solid()) lamps_.push_back(object.pose);
  }
  for (const auto& [pair, side] :
       {std::pair("outer", -1), {"inner", -1}, {"inner", 1}, {"outer", 1}}) {
    const auto value = [&](const char* name) { return arena.sensors[pair + std::string(name)]; };
    Cone& cone = cones_.emplace_back(Point(forward_, side * value("_side")));
    cone.range = value("_range");
    for (int ray = 0; ray < ArenaReading::rays_in_cone; ++ray) {
      const double angle = side * value("_aim") + (ray - 1) * value("_view") / 2;
      cone.directions[ray] = {std::cos(angle), std::sin(angle)};
    }
  }
}

ArenaSensors::~ArenaSensors() = default;

ArenaReading ArenaSensors::read(const Placement& body, double time) const {
  const Mount mount{body.position, Eigen::Rotation2Dd(body.rotation[2]).toRotationMatrix()};
  ArenaReading reading;
  for (std::size_t sensor = 0; sensor < cones_.size(); ++sensor) {
    const Cone& cone = cones_[sensor];
    const Point from = mount.place(cone.place);
    double nearest = cone.range;
    for (std::size_t ray = 0; ray < cone.directions.size(); ++ray) {
      const Point direction = mount.turn * cone.directions[ray];
      const double length = cast_ray(obstacles_, from, direction, cone.range);
      reading.cones[sensor][ray] = mount.ray(from, direction, length, cone.range);
      nearest = std::min(nearest, length);
    }
    reading.infrared[sensor] =
        nearest < cone.range ? static_cast<float>(1 - 2 * nearest / cone.range) : -1;
  }
  for (const int side : {0, 1}) read_light(side, mount, reading);

  Dice dice(seed_, std::bit_cast<std::uint64_t>(time));
  const auto blur = [&](float& value) {
    value = static_cast<float>(std::clamp(value + noise_ * normal(dice), -1.0, 1.0));
  };
  std::ranges::for_each(reading.infrared, blur);
  std::ranges::for_each(reading.light, blur);
  return reading;
}

// Of several lamps the nearest counts, since a sum would stop the robot between two far ones.
void ArenaSensors::read_light(int side, const Mount& mount, ArenaReading& reading) const {
  const double sign = side == 0 ? 1 : -1;
  const Point from = mount.place({forward_, sign * light_side_});
  std::optional<SensorRay>& beam = reading.beams[side];
  double nearest = light_range_;
  for (const GroundPose& lamp : lamps_) {
    const Point way = Point(lamp.x, lamp.y) - from;
    const double distance = way.norm();
    // The bearing is the body's, so that no lamp falls between the two sensors' fields.
    const Point local =
        mount.turn.transpose() * Point(lamp.x - mount.body[0], lamp.y - mount.body[1]);
    const double bearing = std::atan2(sign * local.y(), local.x());
    // Close by, its glow reaches both sensors. Otherwise a robot that spirals in with the lamp on
    // the edge of one field would never see it steadily enough to stop.
    const bool in_view =
        distance <= light_near_ || (bearing >= -overlap_ && bearing <= light_back_);
    if (distance >= nearest || !in_view) continue;
    const Point direction = way.normalized();
    const SensorRay ray =
        mount.ray(from, direction, cast_ray(obstacles_, from, direction, distance), distance);
    if (!ray.hit) nearest = distance;
    if (!ray.hit || !beam) beam = ray;
  }
  const double dimmed = nearest >= light_range_ ? 1
                        : nearest <= light_near_
                            ? 0
                            : (nearest - light_near_) / (light_range_ - light_near_);
  reading.light[side] = static_cast<float>(1 - 2 * dimmed);
}

}  // namespace gaitsmith
