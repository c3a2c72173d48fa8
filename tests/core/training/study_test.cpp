#include "core/training/study.h"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/controllers/designed_gait.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class StudyTest : public QObject {
  Q_OBJECT

  const RobotPtr hexapod_ = built_in_robot("hexapod");

  // Counts down from its seed, and fails on a seed over 3.
  static Entrant countdown(const std::string& label) {
    static constexpr auto run = [](const TrainingRequest& request, const ProgressReport& report,
                                   std::stop_token&& /*stop*/) {
      for (auto left = request.seed; left > 0; --left)
        report({.stage = "Fall", .values = {1.0 * left}});
      return TrainingResult{preset_controller(request.robot, "tripod"),
                            {request.seed <= 3, "", {{"double", "Double", 2.0 * request.seed}}}};
    };
    return {label,
            {.curves = {{"Loss", {"Left"}}},
             .run = [](const auto& request, const auto& report, std::stop_token stop) {
               return run(request, report, std::move(stop));
             }}};
  }

  static Spread spread_to(int last) {
    std::vector<double> values(last);
    std::ranges::iota(values, 1);
    return spread_of(values);
  }

 private Q_SLOTS:
  void the_medians_interval_has_the_ranks_of_the_sign_test() {
    for (const auto& [count, low, high] : {std::array{1, 1, 1},
                                           {5, 1, 5},
                                           {6, 1, 6},
                                           {10, 2, 9},
                                           {20, 6, 15},
                                           {100, 40, 61},
                                           {10'000, 4902, 5099}}) {
      QCOMPARE(spread_to(count).median_low, low);
      QCOMPARE(spread_to(count).median_high, high);
    }
  }

  void a_box_plot_has_tukeys_whiskers() {
    const Spread spread = spread_of({7, 1, 100, 3, 4, 5, 6, 2, 8, -20});
    QCOMPARE(spread.lower_quartile, 2.25);
    QCOMPARE(spread.median, 4.5);
    QCOMPARE(spread.upper_quartile, 6.75);
    QCOMPARE(spread.lower_whisker, 1);
    QCOMPARE(spread.upper_whisker, 8);
    QCOMPARE(spread.outliers, (std::vector<double>{-20, 100}));
    QCOMPARE(spread.mean, 11.6);
  }

  void it_summarises_any_trainer() {
    const Study study =
        run_study({.robot = hexapod_, .entrants = {countdown("=a, b")}, .seeds = 5});
    const EntrantResult& result = study.entrants.front();
    QCOMPARE(result.failures, 2);
    QCOMPARE(result.iterations.median, 3);
    QCOMPARE(result.representative_seed, 2);
    const Table& band = result.stages.front().band;
    QCOMPARE(band.find("median")->values, (std::vector<double>{3, 2, 1, 1, 1}));
    QCOMPARE(band.find("most")->values, (std::vector<double>{5, 4, 3, 2, 1}));
    QVERIFY(result.walk->distance > 0.5);

    VERIFY_CONTAINS(runs_csv(study), "cpu_time,iterations: Fall,double\n\"'=a, b\",1,1,1,");
    VERIFY_CONTAINS(runs_csv(study), ",5,10\n");
    VERIFY_CONTAINS(summary_csv(study), "\",iterations,5,2,1,1,2,3,4,5,5,3,1,5\n");
    VERIFY_CONTAINS(bands_csv(study), "most\n\"'=a, b\",Fall,1,1,2,3,4,5\n");
    VERIFY_CONTAINS(walks_csv(study), "entrant,time,x,y,z,roll,pitch,yaw\n");
    VERIFY_CONTAINS(study_text(study), "3 (too few runs)");
    QCOMPARE(study_json(study)["entrants"][0]["stages"]["Fall"]["median"].get<double>(), 3);
  }

  void six_runs_are_the_fewest_that_give_an_interval() {
    // All six fall on one side of the median with a chance of 2 / 64, and all five with 2 / 32.
    const Study study = run_study({.robot = hexapod_, .entrants = {countdown("a")}, .seeds = 6});
    VERIFY_CONTAINS(study_text(study), "3.5 (1 to 6)");
  }

  void the_result_depends_on_the_seeds_and_not_on_the_threads() {
    StudyRequest request{.robot = hexapod_,
                         .entrants = {entrant_of("ehw:paper"), entrant_of("ann")},
                         .seeds = 4,
                         .threads = 1,
                         .walk_seconds = 1};
    const Study one = run_study(request);
    request.threads = 2;
    const Study two = run_study(request);
    QCOMPARE(bands_csv(two), bands_csv(one));
    QCOMPARE(walks_csv(two), walks_csv(one));
    request.first_seed = 5;
    QVERIFY(bands_csv(run_study(request)) != bands_csv(one));
  }

  void a_stopped_study_keeps_the_finished_runs() {
    std::stop_source stop;
    const Study study = run_study(
        {.robot = hexapod_, .entrants = {countdown("a"), countdown("b")}, .threads = 1},
        [&](int /*done*/, int /*total*/) { stop.request_stop(); }, stop.get_token());
    QVERIFY(study.stopped);
    QCOMPARE(study.entrants[0].runs.size() + study.entrants[1].runs.size(), 1);
    VERIFY_CONTAINS(study_text(study), "was stopped");
    VERIFY_CONTAINS(json_text(study_json(study)), "\"runs\": 0");
  }

  void bad_requests_are_refused() {
    QCOMPARE(entrant_of("ann:paper:population=50").options["population"], 50);
    VERIFY_CONTAINS(test::refusal([] { entrant_of("cpg:paper"); }), "ehw");
    VERIFY_CONTAINS(test::refusal([] { entrant_of("ehw:fast"); }), "default or paper");
    StudyRequest request{.robot = built_in_robot("quadruped")};
    const auto refusal = [&] { return test::refusal([&] { run_study(request); }); };
    VERIFY_CONTAINS(refusal(), "nothing to compare");
    request.entrants = {entrant_of("ehw")};
    VERIFY_CONTAINS(refusal(), "two tripods");
    request.entrants.push_back(entrant_of("ehw"));
    VERIFY_CONTAINS(refusal(), "twice");
    request.entrants.pop_back();
    request.seeds = 0;
    VERIFY_CONTAINS(refusal(), "Give 1 to 10000");
  }

  void the_papers_comparison_and_the_default_methods() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Runs in ./run full");
    const Study study = run_study({.robot = hexapod_,
                                   .entrants = {entrant_of("ehw:paper"), entrant_of("ann:paper"),
                                                entrant_of("ehw"), entrant_of("ann")}});
    qInfo("\n%s", study_text(study).c_str());
    // Section 6.1.1: the network fails more than twice as often.
    QVERIFY(study.entrants[1].failures > 2 * study.entrants[0].failures);
    QVERIFY(study.entrants[2].failures <= 1 && study.entrants[3].failures <= 1);
  }
};

const bool listed = test::list_suite<StudyTest>();

}  // namespace gaitsmith

#include "study_test.moc"
