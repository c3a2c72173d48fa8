// Controllers walking in physics, and what is measured of them.
#include "core/simulation/rollout.h"

#include "core/analysis/comparison.h"
#include "core/analysis/robustness.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/sine_net.h"
#include "core/gait/check.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "core/simulation/physics_body.h"
#include "core/simulation/walk.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class RolloutTest : public QObject {
  Q_OBJECT

  using Kind = Terrain::Kind;

  RobotPtr hexapod_ = built_in_robot("hexapod");
  RobotPtr quadruped_ = built_in_robot("quadruped");
  ControllerPtr tripod_ = preset_controller(hexapod_, "tripod");

  // It swings its hips, and heeds every sensor.
  ControllerPtr sensing_net() const {
    SineWeights weights{.outputs = joint_outputs(*quadruped_), .has_yaw = true};
    weights.bias.assign_range(quadruped_->standing_angles());
    weights.neurons = {
        {.sensing = {1, 1, 0.05, 0.05, 1}, .readout = {.2, 0, -.2, 0, -.2, 0, .2, 0}}};
    return std::make_shared<SineNet>(std::move(weights));
  }

  // A real walk, at 0.6 body lengths a second.
  ControllerPtr brisk_tripod() const {
    Gait gait = preset_gait(*hexapod_, "tripod");
    gait.stride = 0.144;
    gait.lift = 0.03;
    return std::make_shared<DesignedGait>(hexapod_, gait);
  }

 private Q_SLOTS:
  void a_preset_walks_as_far_as_without_physics_unless_its_check_objects() {
    for (const RobotPtr& robot : {hexapod_, quadruped_}) {
      Rollout rollout(robot);
      for (const std::string& name : pattern_names(*robot)) {
        const ControllerPtr gait = preset_controller(robot, name);
        Run kinematic(robot, gait);
        const WalkMeasures real = rollout.run(gait, {});
        const double share = real.distance / walk(kinematic, 10, false).distance;
        QVERIFY(!real.fell);
        if (check_gait(*robot, preset_gait(*robot, name)).problems.empty()) {
          VERIFY_NEAR(share, 1, 0.05);
        } else {
          QVERIFY(share < 0.5);
        }
      }
    }
  }

  void a_rollout_forgets_what_ran_before() {
    const ControllerPtr net = sensing_net();
    const Conditions trial = standard_trial(*quadruped_, 7);
    Rollout used(quadruped_);
    used.run(preset_controller(quadruped_, "bound"), standard_trial(*quadruped_, 8));
    const WalkMeasures blown = used.run(net, {.pushes = {1e12, 1e12}});
    QVERIFY(blown.blew_up && blown.fell && blown.distance == 0 && blown.seconds == 10);
    VERIFY_CONTAINS(walk_faults(blown).front(), "blew up after 1.25");
    QVERIFY(used.run(net, trial) == Rollout(quadruped_).run(net, trial));
  }

  void an_ideal_rollout_is_the_run_that_the_user_sees() {
    for (const ControllerPtr& controller : {sensing_net(), preset_controller(quadruped_, "walk")}) {
      const Terrain bumps{Kind::bumps};
      Run run(quadruped_, controller, {true, bumps});
      WalkMeasures seen = walk(run, 5, false);
      seen.least_margin.reset();
      QVERIFY(seen == Rollout(quadruped_).run(controller, {5, bumps}));
    }
  }

  void every_condition_has_an_effect() {
    Rollout rollout(quadruped_);
    const ControllerPtr net = sensing_net();
    const WalkMeasures ideal = rollout.run(net, {2});
    QVERIFY(rollout.run(net, {.seconds = 2, .seed = 9}) == ideal);
    for (Conditions conditions : std::vector<Conditions>{{.pushes = {5, 5}},
                                                         {.sensors = {.angle_noise = 0.05}},
                                                         {.sensors = {.rate_noise = 0.05}},
                                                         {.sensors = {.bias = 0.05}},
                                                         {.sensors = {.latency = 0.02}},
                                                         {.variation = {.mass = 0.2}},
                                                         {.variation = {.inertia = 0.5}},
                                                         {.variation = {.strength = 0.2}},
                                                         {.variation = {.friction = 0.5}},
                                                         {.servo_step = 0.03}}) {
      conditions.seconds = 2;
      QVERIFY(rollout.run(net, conditions).energy != ideal.energy);
    }
  }

  void a_standard_trial_has_the_papers_ranges() {
    for (int seed = 0; seed < 100; ++seed) {
      const Conditions trial = standard_trial(*quadruped_, seed);
      VERIFY_NEAR(trial.terrain.height, 0.015, 0.005);
      VERIFY_NEAR(trial.variation.friction, 0.875, 0.375);
      VERIFY_NEAR(trial.sensors.latency, 0.02, 0.02);
      VERIFY_NEAR(trial.pushes.least, 70, 1e-9);
    }
    VERIFY_NEAR(standard_trial(*hexapod_, 1, 0.5).pushes.most, 50 * 1.8 / 1.524, 1e-9);
    Rollout rollout(quadruped_);
    QVERIFY(rollout.run(sensing_net(), standard_trial(*quadruped_, 3, 0)) ==
            rollout.run(sensing_net(), {}));
  }

  void sensors_read_the_body_until_they_are_held() {
    Run run(quadruped_, sensing_net(), {.physics = true});
    run.set_input("pitch", 0.25);
    run.hand_over(sensing_net(), true);
    const Frame& frame = run.frame();
    dynamic_cast<PhysicsBody&>(run.body()).knock({{0, 3, 0}, 0, 1, 0.1});
    walk(run, 0.1, false);
    const BodyState before = frame.body;
    run.step();
    QVERIFY(before.placement.rotation[0] < -1e-3);  // a push to the left lowers that side
    VERIFY_NEAR(frame.inputs[0], before.placement.rotation[0], 1e-7);
    VERIFY_NEAR(frame.inputs[1], 0.25, 0);
    VERIFY_NEAR(frame.inputs[2], before.dynamics->spin[0], 1e-7);
    VERIFY_NEAR(frame.inputs[4], before.placement.rotation[2], 1e-7);
  }

  void it_climbs_and_descends_and_turns_past_half_a_turn() {
    for (const auto& [terrain, grade] :
         {std::pair(Terrain{.kind = Kind::slope, .slope = 0.2}, std::tan(0.2)),
          std::pair(Terrain{.kind = Kind::slope, .slope = -0.2}, -std::tan(0.2)),
          std::pair(Terrain{Kind::steps, 0.015}, 0.05)}) {
      Run run(hexapod_, brisk_tripod(), {true, terrain});
      const Walk result = walk(run, 10);
      QVERIFY(!result.fell && result.distance > 1);
      const std::vector<double>& z = result.log.find("z")->values;
      VERIFY_NEAR(z.back() - z.front(), grade * (result.distance - 0.25), 0.02);
    }
    Run run(hexapod_, tripod_, {.physics = true});
    run.set_input("forward", 0);
    run.set_input("turn", 1);
    QVERIFY(walk(run, 15, false).heading > 4);
  }

  void the_ground_has_no_edge() {
    Rollout rollout(hexapod_);
    for (const Kind kind : {Kind::flat, Kind::slope, Kind::bumps, Kind::steps}) {
      for (const double start : {-9000.0, 9000.0}) {
        const WalkMeasures m =
            rollout.run(brisk_tripod(), {.seconds = 3, .terrain = {kind}, .start = start});
        QVERIFY(!m.fell);
        VERIFY_NEAR(m.distance, 0.35, 0.1);
      }
    }
  }

  void dragged_feet_slip_all_the_way() {
    PhysicsBody body(hexapod_);
    body.reset({}, {.friction = 0.5});
    const std::vector<float> angles = hexapod_->standing_angles();
    WalkMeter meter(hexapod_);
    meter.start({}, body.state(), angles);
    body.watch([&](double seconds) { meter.add(body.state(), angles, seconds); });
    body.push({0.52 * hexapod_->mass() * 9.81, 0, 0});
    body.advance(angles, 2);
    QVERIFY(meter.measures().distance > 0.2);
    VERIFY_NEAR(meter.measures().slip_share, 1, 0.1);
  }

  void the_measures_of_a_made_up_walk_are_those_worked_out_by_hand() {
    BodyState state{
        .feet = std::vector<Foot>(4, {.down = true}),
        .dynamics = Dynamics{.angles = std::vector<float>(8), .torques = std::vector<float>(8)}};
    WalkMeter meter(quadruped_);
    meter.start({}, state, {});
    for (int step = 1; step <= 10'000; ++step) {
      const double time = step * 1e-3;
      const double wave = std::sin(2 * pi * 2 * time);
      state.placement = {{0.2 * time, -0.07 * time, 0}, {0.1 * wave, 0.3, 0}};
      state.dynamics->acceleration[2] = 4 * wave;
      state.dynamics->angles[0] = static_cast<float>(0.5 * wave);
      state.dynamics->torques[0] = 0.45F;
      for (Foot& foot : state.feet)
        foot = {{0.1 * time, 0, std::max(0.0, 0.006 * wave)}, wave <= 0};
      meter.add(state, {}, 1e-3);
    }
    const WalkMeasures m = meter.measures();
    VERIFY_NEAR(m.body_lengths_per_second, 0.2 / 0.228, 1e-6);
    VERIFY_NEAR(m.greatest_speed, 0.2, 1e-6);
    VERIFY_NEAR(m.roll_variance, 0.005, 1e-6);
    VERIFY_NEAR(m.pitch_variance, 0, 1e-9);
    VERIFY_NEAR(m.vertical_acceleration_variance, 8, 1e-6);
    VERIFY_NEAR(m.joint_frequency, 2, 0.051);
    QCOMPARE(m.fewest_lifts, 20);
    VERIFY_NEAR(m.energy, 20 * 0.45, 1e-3);
    VERIFY_NEAR(m.cost_of_transport, 9 / (1.524 * 9.81 * std::hypot(2, 0.7)), 1e-4);
    VERIFY_NEAR(m.peak_load, 0.5, 1e-6);
    VERIFY_NEAR(m.mean_load, 0.5 / 8, 1e-6);
    VERIFY_NEAR(m.slip, 0.5, 0.01);
    QCOMPARE(walk_faults(m), std::vector<std::string>{"it drifted 35% of the distance"});
  }

  void robustness_falls_with_the_bumps_and_the_pushes() {
    double done = 0;
    const Robustness result =
        robustness(hexapod_, brisk_tripod(),
                   {.trials = 3, .levels = 2, .highest_bump = 0.15, .hardest_push = 50}, {},
                   [&](double share) { done = share; });
    QCOMPARE(done, 1);
    QCOMPARE(result.upright, 1);
    QCOMPARE(result.bumps.find("passed")->values, std::vector<double>({1, 0}));
    QCOMPARE(result.pushes.find("upright")->values, std::vector<double>({1, 0}));
  }

  void a_comparison_holds_each_walk_as_it_is_alone() {
    const World world{true, {Kind::bumps}};
    const auto walks =
        compare_walks(hexapod_, {{"=a", brisk_tripod()}, {"b,c", tripod_}}, world, 4);
    Run run(hexapod_, tripod_, world);
    const Walk alone = walk(run, 4);
    QCOMPARE(walks[1].measures.energy, alone.energy);
    QCOMPARE(walks[1].path.find("pitch")->values, alone.log.find("pitch")->values);
    VERIFY_CONTAINS(comparison_csv(walks), "\n'=a,");
    VERIFY_CONTAINS(paths_csv(walks), "\n\"b,c\",4,");
  }
};

const bool listed = test::list_suite<RolloutTest>();

}  // namespace gaitsmith

#include "rollout_test.moc"
