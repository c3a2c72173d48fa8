#include <QTemporaryDir>
#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/controllers/sine_net.h"
#include "core/controllers/sine_net_layout.h"
#include "core/robot/robot_file.h"
#include "core/training/sine_net/first_network.h"
#include "core/training/sine_net/method.h"
#include "core/training/sine_net/rewards.h"
#include "core/training/sine_net/verdict.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class SineNetTrainingTest : public QObject {
  Q_OBJECT

  using Options = std::vector<std::pair<const char*, const char*>>;

  const Trainer& trainer_ = *find_trainer("sine-net");
  RobotPtr robot_ = built_in_robot("quadruped");
  QTemporaryDir folder_;

  TrainingRequest request_for(const Options& options, std::uint32_t seed = 1) const {
    TrainingRequest request{.robot = robot_, .options = trainer_.options, .seed = seed};
    for (const auto& [name, value] : options) request.options.set_text(name, value);
    return request;
  }

  TrainingResult train_for(const TrainingRequest& request, int generations) const {
    std::stop_source stop;
    const auto count = [&](const Progress&) {
      if (--generations == 0) stop.request_stop();
    };
    return train(trainer_, request, count, stop.get_token());
  }

  static double measure(const TrainingResult& result, const std::string& name) {
    return std::ranges::find(result.summary.measures, name, &Measure::name)->value;
  }
  static std::string all_of(const TrainingResult& result) {
    return json_text(result.controller->save()) + csv_text(result.history) +
           result.summary.verdict + std::to_string(measure(result, "rollouts"));
  }

 private Q_SLOTS:
  void the_papers_reward_is_its_formula() {
    VERIFY_NEAR(paper_reward({.speed = 0.2, .greatest_speed = 0.5}), 160, 1e-9);
    VERIFY_NEAR(paper_reward({.speed = -0.2, .greatest_speed = 0.5}), -160, 1e-9);
    QCOMPARE(paper_reward({}), 0);
    QVERIFY(paper_reward({.speed = -0.1}) < 0);
  }

  void the_papers_episodes_and_pushes_grow() {
    const TrainingRequest request = request_for({{"method", "paper"}});
    const auto method = paper_sine_method(request);
    const SearchStage stage = method->stage(first_network(request), false);
    QCOMPARE(stage.population, 250);
    QCOMPARE(stage.space.dimension, 8 * 5 + 8 + 8 * 8 + 8);

    const std::vector<Conditions> first = method->trials(0, 0);
    QCOMPARE(first.size(), 2);
    QVERIFY(first[0].seed != first[1].seed && first[0].variation.mass > 0);
    VERIFY_NEAR(first[0].seconds * 240, 1000, 1e-9);
    QCOMPARE(first[0].pushes.most, 0);
    double difficulty = 0;
    for (int i = 0; i < 600; ++i) difficulty = method->next_difficulty(difficulty, 0, false);
    const Conditions late = method->trials(600, difficulty)[0];
    VERIFY_NEAR(late.seconds * 240, 3100, 1e-9);
    VERIFY_NEAR(late.pushes.least, 70, 0.1);
    VERIFY_NEAR(late.pushes.most, 100, 0.1);
  }

  void no_point_of_a_search_passes_the_frequency_limit() {
    const SineWeights origin = standing_sine_net(*robot_, 2, false);
    for (const SearchSpace& space :
         {raw_space(origin, {1, 1, 1, 1, 1}, 2.5), foot_space(*robot_, origin, true, 1, 2.5)}) {
      const SineWeights weights = space.network_at(std::vector<double>(space.dimension, 1e4));
      for (const SineNeuron& neuron : weights.neurons) QCOMPARE(weights.millihertz(neuron), 2500);
    }
  }

  void trembling_falling_and_blowing_up_do_not_pay() {
    const WalkMeasures good{.seconds = 4,
                            .upright_seconds = 4,
                            .body_lengths_per_second = 0.6,
                            .joint_frequency = 2,
                            .fewest_lifts = 8};
    WalkMeasures fast = good;
    fast.body_lengths_per_second = 5;
    WalkMeasures trembling = fast, fallen = fast, blown_up = fast;
    trembling.joint_frequency = 6;
    fallen.fell = blown_up.blew_up = true;
    QVERIFY(steady_reward(fast) > steady_reward(good));
    QVERIFY(steady_reward(trembling) < steady_reward(good));
    QVERIFY(steady_reward(fallen) <= 0);
    QVERIFY(std::isnan(steady_reward(blown_up)) && std::isnan(paper_reward(blown_up)));
  }

  void left_and_right_stay_mirror_images() {
    SineWeights origin = first_network(request_for({}));
    origin.frequency = 2;
    const SearchSpace space = foot_space(*robot_, origin, true, 0.3, 3);
    std::vector<double> point(space.dimension);
    for (int i = 1; i < space.dimension; ++i) point[i] = std::sin(1.0 * i * i);
    const ControllerPtr controller = std::make_shared<SineNet>(space.network_at(point));
    Stepper seen(controller), mirrored(controller);
    std::ranges::copy(std::array{0.1F, 0.1F, 1.F, 1.F}, seen.inputs().begin());
    std::ranges::copy(std::array{-0.1F, 0.1F, -1.F, 1.F}, mirrored.inputs().begin());
    for (int step = 0; step < 60; ++step) mirrored.step();  // half a cycle
    for (int step = 0; step < 480; ++step) {
      seen.step();
      mirrored.step();
      for (int j = 0; j < 8 && step > 240; ++j) {
        VERIFY_NEAR(seen.outputs()[j], mirrored.outputs()[(j + 4) % 8], 1e-3);
      }
    }
  }

  void it_finds_a_real_walk_from_any_start() {
    std::vector<TrainingRequest> requests(4, request_for({{"until", "walk"}}));
    requests[1].options.set_text("first_guess", "none");
    requests[1].options.set_text("yaw", "no");
    requests[2].start = preset_controller(robot_, "trot");
    requests[3].robot = built_in_robot("hexapod");
    for (const TrainingRequest& request : requests) {
      const auto has_best = [](const Progress& progress) { QVERIFY(progress.best()); };
      const TrainingResult result = train(trainer_, request, has_best);
      QVERIFY2(result.summary.reached_target, result.summary.verdict.c_str());
      QVERIFY(is_real_walk(Rollout(request.robot).run(result.controller, {})));
      QVERIFY(measure(result, "first_walk_rollouts") <= 500);
    }
  }

  void a_miss_says_by_how_much() {
    const TrainingResult result = train(
        trainer_,
        request_for(
            {{"method", "paper"}, {"until", "walk"}, {"generations", "1"}, {"population", "4"}}));
    QVERIFY(!result.summary.reached_target);
    VERIFY_CONTAINS(result.summary.verdict, "9 short of the 9 needed");
    QVERIFY(std::isnan(measure(result, "first_walk_rollouts")));
  }

  void a_blow_up_is_counted_and_reported() {
    const TrainingRequest request = request_for({{"until", "walk"}});
    SearchRecord record{.best = first_network(request)};
    TrialRunner runner(request, {});
    const auto attempt = [&](int i) {
      return Attempt{std::make_shared<SineNet>(record.best),
                     {.seconds = 2, .pushes = {i * 1e12, i * 1e12}}};
    };
    QVERIFY(runner.run(3, attempt, record.count)[2].blew_up);
    VERIFY_CONTAINS(judge_sine_net(request, record, runner).verdict, "blew up in 2 rollouts");
  }

  void a_resumed_training_is_the_same_on_any_threads() {
    const ControllerPtr walker = train(trainer_, request_for({{"until", "walk"}})).controller;
    for (const char* method : {"default", "paper"}) {
      TrainingRequest request = request_for({{"method", method}, {"population", "4"}});
      request.start = walker;
      request.threads = 2;
      const TrainingResult whole = train_for(request, 3);
      QCOMPARE(whole.history.rows(), 3);
      VERIFY_CONTAINS(whole.summary.verdict, "stopped after 3 generations");

      request.threads = 1;
      request.checkpoint = folder_.filePath(method).toStdString();
      train_for(request, 1);
      train_for(request, 2);
      QCOMPARE(all_of(train_for(request, 3)), all_of(whole));
    }
  }

  void a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    TrainingRequest request = request_for({{"population", "2"}, {"until", "walk"}});
    const std::string path = request.checkpoint = folder_.filePath("kept").toStdString();
    train_for(request, 1);
    const std::string sound = read_text(path, 1 << 24);
    const auto refusal = [&](const TrainingRequest& other, const std::string& text) {
      write_file(path, text);
      const std::string message = test::refusal([&] { train(trainer_, other); });
      return read_text(path, 1 << 24) == text ? message : "overwritten";
    };

    std::vector<TrainingRequest> others(4, request);
    others[0].robot = built_in_robot("hexapod");
    others[1].seed = 2;
    others[2].options.set("neurons", 6);
    others[3].start = preset_controller(robot_, "trot");
    VERIFY_CONTAINS(refusal(others[0], sound), "another robot");
    VERIFY_CONTAINS(refusal(others[1], sound), "another seed");
    VERIFY_CONTAINS(refusal(others[2], sound), "another value of neurons");
    VERIFY_CONTAINS(refusal(others[3], sound), "another start");
    std::string changed = sound;
    changed[changed.rfind('7')] = '8';
    VERIFY_CONTAINS(refusal(request, changed), "damaged");
    VERIFY_CONTAINS(refusal(request, sound.substr(0, sound.size() / 2)), "damaged");
    VERIFY_CONTAINS(refusal(request, "{}"), "not a sine-net's checkpoint");
  }

  void a_start_that_does_not_fit_is_refused() {
    const auto refusal = [&](ControllerPtr start, const Options& options) {
      TrainingRequest request = request_for(options);
      request.start = std::move(start);
      return test::refusal([&] { train(trainer_, request); });
    };
    VERIFY_CONTAINS(refusal(matsuoka_family().make(robot_), {}), "cannot go on from");
    VERIFY_CONTAINS(refusal(sine_net_family().make(built_in_robot("hexapod")), {}), "joints");
    VERIFY_CONTAINS(refusal(sine_net_family().make(robot_), {{"neurons", "8"}}), "12 neurons");
    VERIFY_CONTAINS(refusal({}, {{"method", "paper"}, {"neurons", "200"}}), "Use fewer");
  }

  void ten_seeds_walk_soon_and_end_robust() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Set GAITSMITH_FULL to run this.");
    for (const char* guess : {"preset", "none"}) {
      std::vector<double> rollouts;
      for (std::uint32_t seed = 1; seed <= 10; ++seed) {
        const auto request = request_for({{"until", "walk"}, {"first_guess", guess}}, seed);
        rollouts.push_back(measure(train(trainer_, request), "first_walk_rollouts"));
      }
      QVERIFY(std::ranges::count_if(rollouts, [](double count) { return count <= 500; }) > 5);
    }
    int robust = 0;
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
      robust += train(trainer_, request_for({}, seed)).summary.reached_target ? 1 : 0;
    }
    QCOMPARE(robust, 10);
  }

  void the_hexapod_ends_robust() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Set GAITSMITH_FULL to run this.");
    TrainingRequest request = request_for({});
    request.robot = built_in_robot("hexapod");
    const TrainingSummary summary = train(trainer_, request).summary;
    QVERIFY2(summary.reached_target, summary.verdict.c_str());
  }
};

const bool listed = test::list_suite<SineNetTrainingTest>();

}  // namespace gaitsmith

#include "sine_net_training_test.moc"
