#include <algorithm>

#include "core/controllers/designed_gait.h"
#include "core/project/examples.h"
#include "core/robot/robot_file.h"
#include "core/simulation/arena_meter.h"
#include "core/simulation/arena_trials.h"
#include "core/simulation/walk.h"
#include "tests/support/suite.h"

namespace gaitsmith {

// The robot among obstacles and lamps.
class ArenaWalkTest : public QObject {
  Q_OBJECT

  using Kind = ArenaObject::Kind;

  RobotPtr robot_ = built_in_robot("hexapod");
  ControllerPtr blind_ = preset_controller(robot_, "tripod");
  ControllerPtr reactive_ = example_project(robot_, "lamp").items[0].controller;

  ArenaPtr arena_of(std::initializer_list<ArenaObject> objects,
                    const GroundPose& start = {}) const {
    auto arena = std::make_shared<Arena>(*robot_);
    arena->start = start;
    for (const ArenaObject& object : objects) arena->add(object);
    return arena;
  }

  static ArenaMeasures measured(Run& run, double seconds) {
    ArenaMeter meter(*run.robot());
    walk(run, seconds, false, [&](const Frame& frame) { meter.add(frame); });
    return meter.measures(*run.arena());
  }

  ControllerPtr without_self_connections() const {
    Parameters weights = reactive_->parameters();
    weights.set("self_connection", 0);
    return reactive_->with(weights);
  }

  ArenaMeasures in_scene(const char* scene, const ControllerPtr& controller, double seconds) const {
    QFETCH(const bool, physics);
    Run run(robot_, controller,
            {.physics = physics, .arena = example_project(robot_, scene).arena});
    return measured(run, seconds);
  }

  static void in_both_modes() {
    QTest::addColumn<bool>("physics");
    QTest::newRow("kinematic") << false;
    QTest::newRow("physics") << true;
  }

  // How many passed, and how many had no collision.
  std::pair<long, long> tally(const ControllerPtr& controller, ArenaTrials::Kind kind,
                              int count) const {
    const auto results =
        run_arena_trials(robot_, controller, nullptr, {.kind = kind, .count = count});
    return {std::ranges::count(results, true, &ArenaTrial::passed),
            std::ranges::count(results, 0, &ArenaTrial::collisions)};
  }

 private Q_SLOTS:
  void it_walks_from_its_start_as_it_does_from_the_origin_data() { in_both_modes(); }
  void it_walks_from_its_start_as_it_does_from_the_origin() {
    QFETCH(const bool, physics);
    Run open(robot_, blind_, {.physics = physics});
    Run placed(robot_, blind_, {.physics = physics, .arena = arena_of({}, {2, -1, pi / 2})});
    const double distance = walk(open, 5).distance;
    VERIFY_NEAR(walk(placed, 5).distance, distance, 0.002);
    VERIFY_NEAR(placed.frame().body.placement.position[0], 2, 0.01);
    VERIFY_NEAR(placed.frame().body.placement.position[1], distance - 1, 0.002);
  }

  void a_blind_gait_does_not_pass_the_thinnest_wall_data() { in_both_modes(); }
  void a_blind_gait_does_not_pass_the_thinnest_wall() {
    QFETCH(const bool, physics);
    Run run(robot_, blind_,
            {.physics = physics, .arena = arena_of({{Kind::wall, {0.505, 0, pi / 2}, 20, 0.01}})});
    double farthest = 0;
    int touched = 0;
    walk(run, 30, false, [&](const Frame& frame) {
      for (const Foot& foot : frame.body.feet) farthest = std::max(farthest, foot.position[0]);
      if (frame.body.collision) touched = frame.body.collision->object;
    });
    QCOMPARE(touched, 1);
    VERIFY_NEAR(farthest, 0.5 - robot_->legs[0].foot_radius, 0.003);
  }

  void it_does_not_force_its_way_through_a_wedge() {
    Run run(robot_, blind_,
            {.arena = arena_of({{Kind::wall, {1, 0.2, -0.15}, 3, 0.01},
                                {Kind::wall, {1, -0.2, 0.15}, 3, 0.01}})});
    walk(run, 60, false);
    // The walls are 0.4 m apart at x = 1, and the feet 0.39 m.
    VERIFY_NEAR(run.frame().body.placement.position[0], 0.85, 0.15);
  }

  void the_touch_of_a_leg_counts_data() { in_both_modes(); }
  void the_touch_of_a_leg_counts() {
    QFETCH(const bool, physics);
    // The body reaches 0.06 m to the side, and the feet 0.2 m.
    for (const auto& [gap, touches] : {std::pair(0.19, true), {0.22, false}}) {
      Run run(
          robot_, blind_,
          {.physics = physics, .arena = arena_of({{Kind::cylinder, {0.5, gap + 0.05}, 0.1, 0.1}})});
      QCOMPARE(measured(run, 8).collisions > 0, touches);
    }
  }

  void a_box_that_is_put_on_it_eases_it_out_data() { in_both_modes(); }
  void a_box_that_is_put_on_it_eases_it_out() {
    QFETCH(const bool, physics);
    Run run(robot_, reactive_, {.physics = physics, .arena = arena_of({})});
    run.set_input("forward", 0);
    walk(run, 1);
    run.set_arena(arena_of({{Kind::box, {0, 0.1}, 1, 0.3}}));
    QCOMPARE(measured(run, 6).collisions, 1);
    QVERIFY(!run.frame().body.fell);
    for (const Foot& foot : run.frame().body.feet) QVERIFY(foot.position[1] < -0.05);
  }

  void sensors_follow_the_arena_unless_they_are_held() {
    Run run(robot_, reactive_, {.arena = arena_of({{Kind::lamp, {0.2, 0}}})});
    const auto input = [&](const char* name) {
      return run.step().inputs[index_of(reactive_->shape().inputs, name)];
    };
    run.set_input("light_right", 0.25);
    VERIFY_NEAR(input("light_left"), 1, 0.1);
    QCOMPARE(input("light_right"), 0.25F);
    run.set_arena(nullptr);
    QCOMPARE(input("light_left"), -1);
  }

  void the_papers_scenes_end_as_it_says_data() { in_both_modes(); }
  void the_papers_scenes_end_as_it_says() {
    const ArenaMeasures roaming = in_scene("obstacles", reactive_, 90);
    QCOMPARE(roaming.collisions, 0);
    QVERIFY(!roaming.stopped_at && !roaming.stuck_for);
    for (const char* scene : {"lamp", "lamp-and-obstacles"}) {
      const ArenaMeasures arrived = in_scene(scene, reactive_, 100);
      QCOMPARE(arrived.collisions, 0);
      QVERIFY(arrived.at_lamp);
      QVERIFY(arrived.stopped_at < 80);
    }
  }

  void the_corner_trap_holds_it_only_without_self_connections_data() { in_both_modes(); }
  void the_corner_trap_holds_it_only_without_self_connections() {
    QVERIFY(!in_scene("corner-trap", reactive_, 120).stuck_for);
    QVERIFY(in_scene("corner-trap", without_self_connections(), 120).stuck_for > 40);
  }

  void a_gait_without_sensors_fails_the_trials() {
    const auto [passed, clean] = tally(blind_, ArenaTrials::Kind::corner, 4);
    QCOMPARE(passed, 0);
    QCOMPARE(clean, 0);
  }

  void it_stops_at_the_lamp_in_random_arenas() {
    const int count = qEnvironmentVariableIsSet("GAITSMITH_FULL") ? 1000 : 30;
    const auto [passed, clean] = tally(reactive_, ArenaTrials::Kind::random, count);
    QVERIFY(100 * passed >= 99L * count);
    QVERIFY(1000 * clean >= 995L * count);
  }

  void hysteresis_gets_it_out_of_corners() {
    const int count = qEnvironmentVariableIsSet("GAITSMITH_FULL") ? 100 : 20;
    QCOMPARE(tally(reactive_, ArenaTrials::Kind::corner, count).first, count);
    QVERIFY(tally(without_self_connections(), ArenaTrials::Kind::corner, count).first <
            count * 9 / 10);
  }
};

const bool listed = test::list_suite<ArenaWalkTest>();

}  // namespace gaitsmith

#include "arena_walk_test.moc"
