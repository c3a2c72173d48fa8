#include <algorithm>
#include <ctime>
#include <format>

#include "core/analysis/cycle_error.h"
#include "core/analysis/recovery.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/controllers/recorded_gait.h"
#include "core/gait/check.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "core/training/matsuoka/lesson.h"
#include "core/training/matsuoka/matsuoka_trainer.h"
#include "core/training/matsuoka/trial.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class MatsuokaTrainingTest : public QObject {
  Q_OBJECT

  Trainer trainer_ = matsuoka_trainer();
  RobotPtr hexapod_ = built_in_robot("hexapod");

  TrainingRequest request_for(const RobotPtr& robot, ControllerPtr target,
                              const std::string& readout = "dense") const {
    TrainingRequest request{robot, std::move(target), trainer_.options};
    request.options.set_text("readout", readout);
    return request;
  }

  TrainingRequest preset(const std::string& pattern, const std::string& readout = "dense") const {
    return request_for(hexapod_, preset_controller(hexapod_, pattern), readout);
  }

  // Column `i` moves by `sway` times a sinusoid of its own phase, with some second harmonic.
  TrainingRequest recording(int columns, double period, double sway) const {
    Cycle cycle{period};
    for (int i = 0; i < columns; ++i) {
      Cycle::Track& track = cycle.tracks.emplace_back(std::format("angle{}", i));
      for (int k = 0; k < 64; ++k) {
        const double angle = 2 * pi * k / 64 + i;
        const double motion = i == 1 ? 0 : std::sin(angle) + 0.3 * std::cos(2 * angle);
        track.angles.push_back(static_cast<float>(0.2 + sway * motion));
      }
    }
    return request_for(hexapod_, std::make_shared<RecordedGait>(hexapod_, cycle));
  }

  // The worst of each figure over some trained networks, measured apart from their verdicts.
  struct Worst {
    double error = 0;
    double period_error = 0;
    int lost_kicks = 0;
    int lost_starts = 0;
    int starts = 0;
    int units = 0;

    void add(const ControllerPtr& cpg, const TrainingRequest& request, int new_starts) {
      const Cycle target = request.target->as<CycleSource>()->cycle();
      const SettledCycle settled = settle(cpg);
      error = std::max(error, cycle_error(settled, target).error);
      period_error = std::max(period_error, std::abs(settled.period / target.period - 1));
      for (const double size : {0.3, 0.5, 0.7, 0.9}) {
        lost_kicks += static_cast<int>(std::ranges::count(
            kick_response(settled, *request.robot, {size}).phases, false, &Recovery::recovered));
      }
      starts += new_starts;
      lost_starts += new_starts - random_starts(settled, new_starts, 99 + request.seed).recovered;
      units = std::max(units, cpg->as<MatsuokaCpg>()->network().units());
    }

    void verify(double most_error) const {
      QCOMPARE_LE(error, most_error);
      QCOMPARE_LE(period_error, 1e-4);
      QCOMPARE(lost_kicks, 0);
      QCOMPARE_LE(1000 * lost_starts, starts);
    }
  };

  static void verify(const TrainingResult& result, const TrainingRequest& request, double error) {
    QVERIFY2(result.summary.reached_target, result.summary.verdict.c_str());
    QVERIFY(meets_conditions(result.controller->as<MatsuokaCpg>()->network()));
    Worst worst;
    worst.add(result.controller, request, 32);
    worst.verify(error);
  }

 private Q_SLOTS:
  void a_dense_network_learns_a_gait_and_recovers_from_a_kick_to_any_leg() {
    const TrainingRequest request = preset("tripod");
    const TrainingResult result = train(trainer_, request);
    verify(result, request, 0.003);
    QVERIFY(result.controller->shape().outputs == request.target->shape().outputs);
    const SettledCycle settled = settle(result.controller);
    for (int leg = 0; leg < 6; ++leg) {
      QVERIFY(kick_response(settled, *hexapod_, {0.9, leg}, 4).recovered);
    }
    const double shift =
        cycle_error(result.controller, request.target->as<CycleSource>()->cycle(), 3).shift;
    VERIFY_NEAR(std::remainder(shift, 1), 0, 0.01);
  }

  void a_block_readout_reads_each_joint_from_its_own_leg() {
    TrainingRequest request = preset("tripod", "block");
    request.options.set("target_error", 0.06);
    const TrainingResult result = train(trainer_, request);
    verify(result, request, 0.06);
    const MatsuokaNetwork& network = result.controller->as<MatsuokaCpg>()->network();
    QCOMPARE(network.units(), 18);
    for (int i = 0; i < 18 * 36; ++i) QCOMPARE(network.readout[i] != 0, i / 36 / 3 == i % 18 / 3);
  }

  void a_fast_recording_with_many_columns_and_a_still_one_is_learned() {
    const TrainingRequest request = recording(42, 0.09, 0.5);
    const TrainingResult result = train(trainer_, request);
    verify(result, request, 0.003);
    VERIFY_NEAR(Stepper(result.controller).step()[1], 0.2, 1e-6);
  }

  void a_single_column_is_learned() {
    const TrainingRequest request = recording(1, 1.3, 0.5);
    verify(train(trainer_, request), request, 0.003);
  }

  void a_target_that_stands_still_is_refused() {
    VERIFY_CONTAINS(test::refusal([&] { train(trainer_, recording(3, 1, 0)); }), "no rhythm");
  }

  void the_result_depends_on_the_seed_and_not_on_the_threads() {
    const auto network = [&](std::uint32_t seed, int threads) {
      TrainingRequest request = recording(6, 1, 0.5);
      request.seed = seed;
      request.threads = threads;
      return train(trainer_, request).controller->as<MatsuokaCpg>()->network();
    };
    const MatsuokaNetwork first = network(1, 1);
    QVERIFY(first == network(1, 2));
    QVERIFY(first != network(2, 2));
  }

  void a_stop_keeps_the_best_so_far() {
    std::stop_source source;
    ControllerPtr shown;
    const auto stop_at_once = [&](const Progress& progress) {
      shown = progress.best();
      source.request_stop();
    };
    const TrainingResult result =
        train(trainer_, preset("tripod"), stop_at_once, source.get_token());
    QCOMPARE(result.history.rows(), 16);  // one generation
    QVERIFY(result.controller->equations().table == shown->equations().table);
    QVERIFY(!result.summary.reached_target);
    VERIFY_CONTAINS(result.summary.verdict, "stopped");
  }

  void a_miss_says_by_how_much() {
    TrainingRequest request = preset("wave");
    request.options.set("oscillators", 6);
    request.options.set("attempts", 1);
    const TrainingSummary summary = train(trainer_, request).summary;
    QVERIFY(!summary.reached_target);
    VERIFY_CONTAINS(summary.verdict, "times the target of 0.003");
  }

  void a_refit_follows_an_edit_and_owns_up_when_it_cannot() {
    TrainingRequest request = preset("tripod");
    const ControllerPtr trained = train(trainer_, request).controller;
    Parameters parameters = request.target->parameters();
    parameters.set("period", 3.3);
    parameters.set("stride", 0.7 * parameters["stride"]);
    request.target = request.target->with(parameters);
    verify(trainer_.refit(*trained, request), request, 0.003);

    const TrainingSummary summary = trainer_.refit(*trained, preset("wave")).summary;
    QVERIFY(!summary.reached_target);
    VERIFY_CONTAINS(summary.verdict, "Train it again");
    VERIFY_CONTAINS(test::refusal([&] { trainer_.refit(*trained, recording(4, 1, 0.5)); }),
                    "Its joints");
  }

  void a_lane_steps_exactly_as_the_stepper_does() {
    const ControllerPtr cpg = matsuoka_family().make(hexapod_);
    MatsuokaNetwork network = cpg->as<MatsuokaCpg>()->network();
    const auto trial = run_trial(network, draw_starts(18, trial_starts, 1), 4, 96);
    Stepper stepper(cpg);
    bool met = false;
    for (int step = 0; step < 600 && !met; ++step) {
      stepper.step();
      met = std::ranges::equal(stepper.state().first(72), trial->end);
    }
    QVERIFY(met);

    network.couplings.clear();  // then no unit has a reason to keep its lag
    tune_period(network, 2);
    QCOMPARE(find_stragglers(network, 16, 1).size(), 16);
  }

  void unbound_columns_form_legs_by_name_or_in_threes() {
    const auto legs = [&](std::initializer_list<const char*> names) {
      std::vector<Output> outputs;
      for (const char* name : names) outputs.emplace_back(name);
      return legs_among(outputs, *hexapod_);
    };
    QVERIFY(legs({"a_hip", "b_hip", "a_knee", "b_knee"}) == JointGroups({{0, 2}, {1, 3}}));
    QVERIFY(legs({"q_1", "q_2", "q_3", "q_4"}) == JointGroups({{0, 1, 2}, {3}}));
  }

  void every_preset_meets_every_target_data() {
    QTest::addColumn<QString>("robot_name");
    QTest::addColumn<QString>("pattern");
    QTest::addColumn<QString>("readout");
    for (const char* readout : {"dense", "block"}) {
      for (const char* robot : {"hexapod", "quadruped"}) {
        for (const std::string& pattern : pattern_names(*built_in_robot(robot))) {
          QTest::addRow("%s-%s", pattern.c_str(), readout)
              << QString(robot) << QString::fromStdString(pattern) << QString(readout);
        }
      }
    }
  }

  // Ten seeds, at periods from the shortest that the servos can follow up to 4 s.
  void every_preset_meets_every_target() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Runs in ./run full");
    QFETCH(QString, robot_name);
    QFETCH(QString, pattern);
    QFETCH(QString, readout);
    const RobotPtr robot = built_in_robot(robot_name.toStdString());
    Gait gait = preset_gait(*robot, pattern.toStdString());
    const double shortest = 1.0001 * shortest_period(*robot, gait);
    Worst worst;
    double seconds = 0;
    constexpr int seeds = 10;
    for (int seed = 1; seed <= seeds; ++seed) {
      gait.period = shortest * std::pow(4 / shortest, (seed - 1.0) / (seeds - 1));
      TrainingRequest request =
          request_for(robot, std::make_shared<DesignedGait>(robot, gait), readout.toStdString());
      request.seed = seed;
      request.threads = 1;
      const std::clock_t began = std::clock();
      const TrainingResult result = train(trainer_, request);
      seconds += static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / seeds;
      QVERIFY2(result.summary.reached_target, result.summary.verdict.c_str());
      worst.add(result.controller, request, 200);
    }
    qInfo(
        "worst error %.4f, period error %.1e, lost %d kicks and %d of %d starts, at most %d units, "
        "mean CPU %.2f s",
        worst.error, worst.period_error, worst.lost_kicks, worst.lost_starts, worst.starts,
        worst.units, seconds);
    worst.verify(readout == "dense" ? 0.003 : pattern == "tripod" ? 0.02 : 0.06);
  }
};

const bool listed = test::list_suite<MatsuokaTrainingTest>();

}  // namespace gaitsmith

#include "matsuoka_training_test.moc"
