#include <algorithm>

#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "core/training/evolved/breeds.h"
#include "core/training/study.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class EvolutionTest : public QObject {
  Q_OBJECT

  const RobotPtr hexapod_ = built_in_robot("hexapod");
  const LegDesign leg_ = plan_legs(*hexapod_).designs.front();

  // With the front and rear legs turned towards their ends of the body.
  RobotPtr hexapod_with(double mount, double scale = 1) const {
    Robot robot = *hexapod_;
    for (Leg& leg : robot.legs) {
      leg.joints[0].origin.rotation[2] -= (leg.is_left() ? 1 : -1) * leg.hip()[0] / 0.12 * mount;
      for (double& x : leg.foot) x *= scale;
      for (Joint& joint : leg.joints) {
        for (double& x : joint.origin.position) x *= scale;
      }
    }
    return std::make_shared<Robot>(robot);
  }

  static TrainingResult evolve(const std::string& entry, const RobotPtr& robot, std::uint32_t seed,
                               const ProgressReport& report = {}, std::stop_token stop = {}) {
    const Entrant entrant = entrant_of(entry);
    return train(entrant.trainer, {robot, nullptr, entrant.options, seed}, report, std::move(stop));
  }

  static Increments increments(float hip, const std::array<float, 10>& femur = {}) {
    Increments all{};
    std::fill_n(all.begin(), 10, hip);
    std::ranges::copy(femur, all.begin() + 10);
    return all;
  }

  // The drift over that distance, as a share of it; infinite if it falls or does not get there.
  static double drift_of(const RobotPtr& robot, const ControllerPtr& controller, double distance) {
    Run run(robot, controller);
    const BodyState& body = run.frame().body;
    while (body.placement.position[0] < distance) {
      if (run.step().time > 12 || body.fell) return INFINITY;
    }
    return std::abs(body.placement.position[1]) / distance;
  }

 private Q_SLOTS:
  void swinging_the_hip_alone_costs_the_bulge_of_its_arc() {
    const FitnessTerms terms = PhaseFitness(leg_, runtime::ground_phase)(increments(-4)).terms;
    const double reach = 52 + 66 * std::cos(25 * degree) + 130 * std::cos(80 * degree);
    const auto x = [&](int step) { return reach * std::cos((20 - 4 * step) * degree); };
    double mean = 0;
    for (int step = 1; step <= 10; ++step) mean += x(step) / 10;
    double expected = 0;
    for (int step = 0; step <= 10; ++step) expected += std::pow(x(step) - mean, 2);
    VERIFY_NEAR(terms.straightness, expected, 0.01);
    VERIFY_NEAR(terms.total(), expected, 0.01);
  }

  void standing_still_and_passing_a_limit_are_penalised() {
    const PhaseFitness ground(leg_, runtime::ground_phase);
    const FitnessTerms still = ground(increments(0)).terms;
    QCOMPARE(still.symmetry, 40.F * 40);
    QCOMPARE(still.stride, 1000.F);
    QCOMPARE(still.smoothness, 10'000.F);
    QCOMPARE(ground(increments(-8)).terms.limits, 2000.F);  // at -52 and -60 degrees
  }

  void the_foot_must_rise_high_enough_to_one_peak_near_the_middle() {
    const auto air = [&](const std::array<float, 10>& femur) {
      return PhaseFitness(leg_, runtime::air_phase)(increments(4, femur)).terms;
    };
    // 66 mm times (sin 55 - sin 25) is 26.2 mm, and with 50 degrees it is 22.7 mm.
    QCOMPARE(air({6, 6, 6, 6, 6, -6, -6, -6, -6, -6}).total(), 0.F);
    QCOMPARE(air({5, 5, 5, 5, 5, -5, -5, -5, -5, -5}).lift, 1000.F);
    QCOMPARE(air({8, 8, 8, 6, -5, -5, -5, -5, -5, -5}).symmetry, 1000.F);
    QCOMPARE(air({9, -1, 9, 7, 6, -9, 1, -9, -7, -6}).smoothness, 200.F);
    QCOMPARE(air({-1, -1, -1, -1, -1, 0, 0, 0, 0, 0}).lift, 2000.F);
  }

  void a_child_has_one_cut_in_each_layer_and_one_new_byte() {
    const CircuitBreed breed{{leg_, 0}};
    CircuitGenome ones;
    for (CircuitUnit& unit : ones) unit.stream.fill(0xFF);
    Dice dice(1);
    int clean = 0;
    for (int round = 0; round < 200; ++round) {
      const auto stream = breed.child(breed.judged({}), breed.judged(ones), dice).genome[1].stream;
      QVERIFY(std::ranges::count_if(stream, [](int byte) { return byte % 255 != 0; }) <= 1);
      int edges = 0;
      for (int i = 1; i < 83; ++i) edges += stream[i - 1] != stream[i] ? 1 : 0;
      QVERIFY(edges >= 8 && edges <= 11);  // nine without the mutation
      clean += edges == 11 ? 1 : 0;
    }
    QVERIFY(clean > 100);
  }

  void the_tournament_keeps_its_best_and_judges_half_a_population_a_generation() {
    Tournament search(AnnBreed{{leg_, 0}}, 100, Dice(1));
    const auto best = [&] {
      return std::ranges::min(search.members(), {}, &AnnBreed::Individual::fitness).fitness;
    };
    const float first = best();
    for (int generation = 0; generation < 50; ++generation) {
      const float before = best();
      search.advance([](const auto&) {});
      QVERIFY(best() <= before);
    }
    QVERIFY(best() < first / 2);
    QCOMPARE(search.evaluations(), 100 + 50 * 50);
  }

  void the_default_method_succeeds_and_walks_a_metre_straight_data() {
    QTest::addColumn<QString>("kind");
    QTest::addColumn<int>("mount");
    QTest::addColumn<double>("scale");
    for (const char* kind : {"ehw", "ann"}) {
      for (const int mount : {0, 30, 45})
        QTest::addRow("%s %d", kind, mount) << kind << mount << 1.0;
      QTest::addRow("%s large", kind) << kind << 0 << 3.0;
    }
  }

  void the_default_method_succeeds_and_walks_a_metre_straight() {
    QFETCH(const QString, kind);
    QFETCH(const int, mount);
    QFETCH(const double, scale);
    const RobotPtr robot = hexapod_with(mount * degree, scale);
    const int seeds = qEnvironmentVariableIsSet("GAITSMITH_FULL") && scale == 1 ? 100 : 2;
    int failures = 0;
    double worst = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
      const TrainingResult result = evolve(kind.toStdString(), robot, seed);
      failures += result.summary.reached_target ? 0 : 1;
      worst = std::max(worst, drift_of(robot, result.controller, scale));
    }
    qInfo("%d of %d seeds failed; the worst drift is %.2f%%", failures, seeds, 100 * worst);
    QVERIFY(failures <= seeds / 100);
    QVERIFY(worst < 0.05);
  }

  void it_walks_backwards_turns_and_then_walks_straight_again() {
    for (const char* kind : {"ehw", "ann"}) {
      Run run(hexapod_, evolve(kind, hexapod_, 1).controller);
      // The distance ahead and the turn in two cycles, once the commands have taken hold.
      const auto motion = [&](double forward, double turn) {
        run.set_input("forward", forward);
        run.set_input("turn", turn);
        walk(run, 1.7, false);
        const Placement from = run.frame().body.placement;
        walk(run, 3.2, false);
        const Placement& to = run.frame().body.placement;
        const double yaw = from.rotation[2];
        return std::pair((to.position[0] - from.position[0]) * std::cos(yaw) +
                             (to.position[1] - from.position[1]) * std::sin(yaw),
                         to.rotation[2] - yaw);
      };
      constexpr double four_strides = 4 * 0.092;
      VERIFY_NEAR(motion(-1, 0).first, -four_strides, 0.02);
      QVERIFY(motion(0, 1).second > 60 * degree);
      QVERIFY(motion(1, -1).second < -30 * degree);
      VERIFY_NEAR(motion(0.5, 0).first, four_strides / 2, 0.01);
      const auto [ahead, turned] = motion(1, 0);
      VERIFY_NEAR(ahead, four_strides, 0.02);
      VERIFY_NEAR(turned, 0, 0.5 * degree);
      QVERIFY(!run.frame().body.fell);
    }
  }

  void neighbouring_feet_stay_apart_on_a_short_body() {
    const auto with_hips_apart = [&](double spacing) {
      Robot robot = *hexapod_;
      for (Leg& leg : robot.legs) leg.joints[0].origin.position[0] *= spacing / 0.12;
      return std::make_shared<const Robot>(robot);
    };
    const RobotPtr robot = with_hips_apart(0.08);  // the usual stride is 92 mm
    for (const char* kind : {"ehw", "ann"}) {
      const TrainingResult result = evolve(kind, robot, 1);
      QVERIFY(result.summary.reached_target);
      Stepper stepper(result.controller);
      for (int tick = 0; tick < 200; ++tick) {
        const Posture posture = posture_of(*robot, stepper.step());
        for (const int leg : {0, 1, 3, 4}) {
          QVERIFY(posture.feet[leg].x() - posture.feet[leg + 1].x() > 2 * 0.008);
        }
      }
    }
    VERIFY_CONTAINS(test::refusal([&] { plan_legs(*with_hips_apart(0.05)); }),
                    "LF and LM: Their feet would meet");
  }

  void an_exact_end_pose_scores_zero_whatever_the_rounding() {
    Increments thirds = increments(11.F / 3, {6, 6, 6, 6, 6, -6, -6, -6, -6, -6});
    thirds[9] = 7;  // 9 * 11 / 3 + 7 is 40 degrees
    QVERIFY(PhaseFitness(leg_, runtime::air_phase)(thirds).terms.total() == 0);
  }

  void the_servos_speed_limit_never_has_to_act() {
    for (const char* kind : {"ehw", "ann"}) {
      Stepper stepper(evolve(kind, hexapod_, 2).controller);
      for (int tick = 0; tick < 200; ++tick) {
        const std::vector<float> before(stepper.outputs().begin(), stepper.outputs().end());
        const std::span<const float> now = stepper.step();
        const double most = (tick == 0 ? 0.05 : 0.99) * 6 * 0.02;  // it starts gently
        for (int i = 0; i < 18; ++i) VERIFY_NEAR(now[i], before[i], most);
      }
    }
  }

  void the_terms_add_up_to_the_best_fitness() {
    std::vector<std::string> stages;
    double fraction = 0;
    const TrainingResult result = evolve("ehw:paper", hexapod_, 1, [&](const Progress& progress) {
      double sum = 0;
      for (const double term : std::span(progress.values).subspan(2))
        sum += std::isnan(term) ? 0 : term;
      VERIFY_NEAR(sum, progress.values[0], 1e-5 * sum);
      QVERIFY(progress.values[0] <= progress.values[1] && progress.fraction > fraction);
      fraction = progress.fraction;
      if (!std::ranges::contains(stages, progress.stage)) stages.push_back(progress.stage);
    });
    QCOMPARE(stages, (std::vector<std::string>{"Ground phase", "Air phase"}));
    QCOMPARE(fraction, 1.0);
    QCOMPARE(result.history.rows(),
             result.summary.measures[2].value + result.summary.measures[3].value);
  }

  void a_stop_keeps_the_best_so_far() {
    std::stop_source stop;
    ControllerPtr best;
    const auto report = [&](const Progress& progress) {
      best = progress.best();
      stop.request_stop();
    };
    const TrainingResult result = evolve("ann", hexapod_, 1, report, stop.get_token());
    QCOMPARE(result.history.rows(), 1);
    QCOMPARE(result.controller->equations().table, best->equations().table);
    QVERIFY(!result.summary.reached_target);
    VERIFY_CONTAINS(result.summary.verdict, "Air phase: not begun");
  }

  void a_miss_says_by_how_much() {
    const TrainingSummary summary = evolve("ann:paper:generations=1", hexapod_, 1).summary;
    QVERIFY(!summary.reached_target);
    VERIFY_CONTAINS(summary.verdict, " against 20");
    VERIFY_CONTAINS(test::refusal([] { evolve("ehw", built_in_robot("quadruped"), 1); }),
                    "tripods");
  }
};

const bool listed = test::list_suite<EvolutionTest>();

}  // namespace gaitsmith

#include "evolution_test.moc"
