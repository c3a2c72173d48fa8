#include "core/simulation/arena.h"

#include <nlohmann/json.hpp>

#include "core/optimize/dice.h"
#include "core/project/project_file.h"
#include "core/robot/robot_file.h"
#include "core/simulation/arena_obstacles.h"
#include "core/simulation/arena_scenes.h"
#include "core/simulation/arena_sensors.h"
#include "tests/support/suite.h"

namespace gaitsmith {

// The arena's shapes, its sensors and its file, with no robot walking.
class ArenaTest : public QObject {
  Q_OBJECT

  using Kind = ArenaObject::Kind;
  using Point = Obstacle::Point;

  RobotPtr robot_ = built_in_robot("hexapod");

  // Without noise, and with every sensor at the body's origin.
  Arena plain(std::initializer_list<ArenaObject> objects) const {
    Arena arena(*robot_);
    for (const char* name : {"noise", "forward", "inner_side", "outer_side"})
      arena.sensors.set(name, 0);
    for (const ArenaObject& object : objects) arena.add(object);
    return arena;
  }

  static ArenaReading read(const Arena& arena, double heading = 0, double time = 0) {
    return ArenaSensors(arena).read({{0, 0, 0.1}, {0, 0, heading}}, time);
  }

  // Points around its outline.
  static std::vector<Point> outline(const ArenaObject& object) {
    std::vector<Point> points;
    for (int i = 0; i < 360; i += 5) {
      Point way(std::cos(i * degree), std::sin(i * degree));
      if (object.is_square()) way /= way.cwiseAbs().maxCoeff();
      const double angle = object.pose.heading;
      way = way.cwiseProduct(Point(object.length, object.width)) / 2;
      points.emplace_back(object.pose.x + way.dot(Point(std::cos(angle), -std::sin(angle))),
                          object.pose.y + way.dot(Point(std::sin(angle), std::cos(angle))));
    }
    return points;
  }

 private Q_SLOTS:
  void rays_meet_a_turned_box_and_a_cylinder_where_geometry_says() {
    const Obstacle diamond({Kind::box, {2, 0, pi / 4}, 1, 1});
    VERIFY_NEAR(diamond.cast({0, 0}, {1, 0}, 9), 2 - std::sqrt(0.5), 1e-12);
    VERIFY_NEAR(diamond.cast({0, 0.2}, {1, 0}, 9), 2.2 - std::sqrt(0.5), 1e-12);
    QCOMPARE(diamond.cast({0, 0.8}, {1, 0}, 9), 9);
    QCOMPARE(diamond.cast({0, 0}, {-1, 0}, 9), 9);
    QCOMPARE(diamond.cast({2, 0}, {1, 0}, 9), 0);
    const Obstacle drum({Kind::cylinder, {2, 0}, 1, 1});
    VERIFY_NEAR(drum.cast({0, 0.3}, {1, 0}, 9), 1.6, 1e-12);
    QCOMPARE(drum.cast({0, 0.3}, {1, 0}, 1), 1);
    QCOMPARE(drum.cast({3, 0}, {1, 0}, 9), 9);
  }

  void no_line_slips_past_the_search_for_its_nearest_point() {
    Dice dice(1, 1);
    for (int trial = 0; trial < 3000; ++trial) {
      const double length = dice.between(0.01, 1);
      const bool round = trial % 3 == 0;
      const Obstacle obstacle({round ? Kind::cylinder : Kind::wall,
                               {0, 0, dice.within(pi)},
                               length,
                               round ? length : dice.between(0.01, 0.3)});
      const Point from{dice.within(1), dice.within(1)};
      const Point to{dice.within(1), dice.within(1)};
      double least = 9;
      for (int i = 0; i <= 500; ++i)
        least = std::min(least, obstacle.distance(from + (to - from) * i / 500));
      const double found = obstacle.distance(from + obstacle.nearest_share(from, to) * (to - from));
      QVERIFY(found <= std::max(least, 0.0) + 1e-12);
    }
  }

  void infrared_falls_linearly_with_distance_on_its_own_side() {
    // A wall ahead at 0.4 m: the inner cones' nearest rays are 12° off its normal.
    const ArenaReading ahead = read(plain({{Kind::wall, {0.45, 0, pi / 2}, 5, 0.1}}));
    const double expected = 1 - 2 * 0.4 / std::cos(12 * degree) / 0.8;
    VERIFY_NEAR(ahead.infrared[1], expected, 1e-6);
    VERIFY_NEAR(ahead.infrared[2], expected, 1e-6);
    QCOMPARE(ahead.infrared[0], -1);

    // One along the left at 0.2 m: the outer cone's nearest ray is at 103°, the inner's at 36°.
    const ArenaReading beside = read(plain({{Kind::wall, {0, 0.25, 0}, 5, 0.1}}));
    const double outer = 1 - 2 * 0.2 / std::sin(103 * degree) / 0.33;
    const double inner = 1 - 2 * 0.2 / std::sin(36 * degree) / 0.8;
    VERIFY_NEAR(beside.infrared[3], outer, 1e-6);
    VERIFY_NEAR(beside.inputs()[0], (outer + inner) / 2, 1e-6);
    QCOMPARE(beside.inputs()[1], -1);
  }

  void light_has_a_field_of_view_a_range_and_shadows() {
    Arena arena = plain({{Kind::lamp, {4.3, 0}}});
    using Pair = std::array<float, 2>;
    const auto light = [&](double heading) {
      const Pair values = read(arena, heading * degree).light;
      return Pair{std::round(values[0] * 1e4F) / 1e4F, std::round(values[1] * 1e4F) / 1e4F};
    };
    QCOMPARE(light(39), (Pair{0, 0}));
    QCOMPARE(light(41), (Pair{-1, 0}));
    QCOMPARE(light(-170), (Pair{0, -1}));
    arena.add({Kind::lamp, {9, 0}});
    QCOMPARE(light(0), (Pair{0, 0}));
    arena.add({Kind::cylinder, {2, 0}, 0.1, 0.1});
    QCOMPARE(light(0), (Pair{-1, -1}));
    arena.add({Kind::lamp, {0, 0.25}});
    QCOMPARE(light(0), (Pair{1, 1}));
  }

  void noise_has_its_deviation_and_follows_its_seed() {
    Arena arena = plain({{Kind::lamp, {4.3, 0}}});
    arena.sensors.set("noise", 0.05);
    double squares = 0;
    for (int step = 0; step < 4000; ++step)
      squares += std::pow(read(arena, 0, step * 0.02).light[0], 2);
    VERIFY_NEAR(std::sqrt(squares / 4000), 0.05, 0.002);
    const auto first = read(arena).light;
    QCOMPARE(read(arena).light, first);
    arena.sensors.set("noise_seed", 2);
    QVERIFY(read(arena).light != first);
  }

  void sensors_and_scenes_grow_with_the_robot() {
    Robot giant = *robot_;
    for (Leg& leg : giant.legs) {
      for (double& length : leg.foot) length *= 3;
      for (Joint& joint : leg.joints) {
        for (double& length : joint.origin.position) length *= 3;
      }
    }
    const Arena scene = scene_arena("lamp", giant);
    VERIFY_NEAR(scene.sensors["inner_range"], 2.4, 0.03);
    VERIFY_NEAR(scene.sensors["forward"], 0.36, 1e-9);
    VERIFY_NEAR(scene.objects[0].pose.y / scene_arena("lamp", *robot_).objects[0].pose.y, 3, 0.03);
  }

  void random_arenas_keep_to_their_definition() {
    for (std::uint32_t seed = 1; seed <= 100; ++seed) {
      const Arena arena = random_arena(*robot_, seed);
      std::vector<ArenaObject> loose = arena.objects;
      std::erase_if(
          loose, [](const ArenaObject& one) { return one.kind == Kind::wall || !one.is_solid(); });
      QVERIFY(loose.size() >= 3 && loose.size() <= 5);
      for (std::size_t i = 0; i < loose.size(); ++i) {
        QVERIFY(loose[i].length >= 0.2 && loose[i].length <= 0.5);
        for (std::size_t j = 0; j < i; ++j) {
          for (const Point& point : outline(loose[i]))
            QVERIFY(Obstacle(loose[j]).distance(point) >= 0.8);
        }
      }
      const GroundPose lamp =
          std::ranges::find(arena.objects, Kind::lamp, &ArenaObject::kind)->pose;
      VERIFY_NEAR(std::hypot(lamp.x - arena.start.x, lamp.y - arena.start.y), 3, 1);
      QVERIFY(in_sight(obstacles_of(arena), {arena.start.x, arena.start.y}, {lamp.x, lamp.y}));
    }
  }

  void a_corner_has_its_apex_at_the_origin() {
    for (std::uint32_t seed = 1; seed <= 50; ++seed) {
      const Arena arena = corner_arena(*robot_, seed);
      VERIFY_NEAR(cast_ray(obstacles_of(arena), {arena.start.x, arena.start.y}, {1, 0}, 9), 1.5,
                  1e-9);
      VERIFY_NEAR(std::abs(arena.objects[0].pose.heading - arena.objects[1].pose.heading),
                  90 * degree, 30 * degree);
      VERIFY_NEAR(arena.start.heading, 0, 15 * degree);
    }
  }

  void the_project_file_keeps_it_exactly() {
    const Arena arena = random_arena(*robot_, 7);
    const Project read = parse_project(
        project_text({.robot = robot_, .arena = std::make_shared<Arena>(arena)}), "p");
    QVERIFY(*read.arena == arena);
    QVERIFY(!parse_project(project_text({robot_}), "p").arena);
  }

  void a_faulty_file_is_refused_with_the_place() {
    const Json good = Json::parse(project_text(
        {.robot = robot_, .arena = std::make_shared<Arena>(scene_arena("obstacles", *robot_))}));
    const auto refusal = [&](const char* pointer, const Json& value) {
      Json bad = good;
      bad[Json::json_pointer(std::string("/arena") + pointer)] = value;
      return test::refusal([&] { parse_project(bad.dump(), "p"); });
    };
    VERIFY_CONTAINS(refusal("/objects/0/width", 0), "arena.objects[0].width");
    VERIFY_CONTAINS(refusal("/objects/0/x", 1e9), "arena.objects[0].x");
    VERIFY_CONTAINS(refusal("/objects/0/diameter", 1), "no such key");
    VERIFY_CONTAINS(refusal("/objects/1/id", 1), "Another object");
    VERIFY_CONTAINS(refusal("/objects/1/kind", "tree"), "cylinder");
    VERIFY_CONTAINS(refusal("/start/heading", "north"), "arena.start.heading");
    VERIFY_CONTAINS(refusal("/sensors/noise", -1), "noise");
    VERIFY_CONTAINS(refusal("/objects", Json(std::vector(201, good["arena"]["objects"][0]))),
                    "200");
  }

  void an_object_past_the_limits_is_not_added() {
    Arena arena(*robot_);
    VERIFY_CONTAINS(test::refusal([&] { arena.add({Kind::box, {51, 0}, 1, 1}); }), "50 m");
    for (int i = 0; i < 200; ++i) arena.add({Kind::lamp});
    VERIFY_CONTAINS(test::refusal([&] { arena.add({Kind::lamp}); }), "at most 200");
    QCOMPARE(arena.objects.size(), 200);
  }
};

const bool listed = test::list_suite<ArenaTest>();

}  // namespace gaitsmith

#include "arena_test.moc"
