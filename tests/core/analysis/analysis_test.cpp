#include <algorithm>
#include <array>
#include <numbers>

#include <oneapi/tbb/task_arena.h>

#include "core/analysis/cycle_error.h"
#include "core/analysis/floquet.h"
#include "core/analysis/footfalls.h"
#include "core/analysis/recovery.h"
#include "core/analysis/step_response.h"
#include "core/analysis/tools.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/robot/robot_file.h"
#include "tests/core/analysis/clocks.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class AnalysisTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");
  ControllerPtr tripod_ = preset_controller(hexapod_, "tripod");
  ControllerPtr cpg_ = matsuoka_family().make(hexapod_);

  // The outputs of one clock, `lead` cycles ahead.
  static Cycle circle(double radius, double lead, float still = 0.25F) {
    Cycle cycle{0.937, {{"x0"}, {"y0"}, {"still"}}};
    for (int i = 0; i < 128; ++i) {
      const double angle = 2 * pi * (i / 128.0 + lead);
      cycle.tracks[0].angles.push_back(static_cast<float>(radius * std::cos(angle)));
      cycle.tracks[1].angles.push_back(static_cast<float>(radius * std::sin(angle)));
      cycle.tracks[2].angles.push_back(still);
    }
    return cycle;
  }

  static double apart(double a, double b) { return std::abs(std::remainder(a - b, 1)); }

  Json analyse(const std::string& name, const ControllerPtr& controller,
               const std::vector<std::pair<std::string, std::string>>& options = {},
               const ControllerPtr& target = nullptr) const {
    const AnalysisTool& tool = *find_analysis_tool(name);
    AnalysisRequest request{hexapod_, controller, target, tool.options(*hexapod_, *controller)};
    for (const auto& [option, text] : options) request.options.set_text(option, text);
    return Json::parse(json_text(report_json(tool.run(request, {}))));
  }

 private Q_SLOTS:
  void the_period_is_measured_whatever_the_controller_states() {
    for (const double period : {0.0731, 0.937, 3.2719}) {
      for (const double stated : {period, 1.3 * period, 0.7 * period, 0.0}) {
        const SettledCycle settled = settle(test::clocks({period, stated}));
        VERIFY_NEAR(settled.period / period, 1, period < 0.1 ? 5e-5 : 1e-6);  // 7 steps, or many
        VERIFY_NEAR(settled.table.find("time")->values.back(), period + 0.005, 0.005);
      }
    }
    VERIFY_NEAR(settle(tripod_).period / tripod_->period(), 1, 1e-6);
  }

  void a_motion_that_dies_away_has_no_period_and_no_multipliers() {
    Stepper stepper(test::clocks());
    stepper.inputs()[0] = -0.2F;
    const SettledCycle settled = settle(stepper);
    QCOMPARE(settled.period, 0.0);
    QVERIFY(!floquet(settled));
    const std::array inputs{-1.0};
    QVERIFY(!floquet(*test::clocks()->as<VectorField>(), {1, 0}, inputs, 0.937));
  }

  void the_error_ignores_a_shift_and_reports_it() {
    const Alignment found = cycle_error(test::clocks(), circle(1, 0.3217));
    VERIFY_NEAR(found.error, 0, 1e-5);
    VERIFY_NEAR(found.shift, 1 - 0.3217, 1e-4);

    const SettledCycle settled = settle(test::clocks());
    const Cycle target = circle(1, 0.1);
    const double shift = cycle_error(settled, target).shift;
    VERIFY_NEAR(settled.table.find("y0")->values[30], target.tracks[1].at(shift + 0.3 / 0.937),
                1e-4);
  }

  void the_error_is_in_ranges_of_the_target() {
    // Two of three joints miss by a sinusoid of amplitude 1, in a range of 4.
    VERIFY_NEAR(cycle_error(test::clocks(), circle(2, 0), 3).error, std::sqrt(1.0 / 3) / 4, 1e-5);
    // The still one misses by 0.1, in the widest range, 2.
    VERIFY_NEAR(cycle_error(test::clocks(), circle(1, 0, 0.35F), 3).error,
                0.05 / std::numbers::sqrt3, 1e-5);
    VERIFY_NEAR(cycle_error(tripod_, tripod_->as<CycleSource>()->cycle()).error, 0, 1e-3);
    VERIFY_CONTAINS(test::refusal([&] { cycle_error(tripod_, circle(1, 0), 1); }), "x0");
  }

  void a_kick_fades_as_the_closed_form_says() {
    // At phase 0 the kick takes (1, 0) to (1.5, 0.5), and r^-2 - 1 then fades like exp(-2 t).
    const auto distance = [](double from) {
      double sum = 0;
      for (int i = 1; i <= 94; ++i) {
        sum += std::pow(1 / std::sqrt(1 - 0.6 * std::exp(-2 * (from + 0.01 * i))) - 1, 2);
      }
      return std::sqrt(sum / 94 / 3) / 2;
    };
    const SettledCycle settled = settle(test::clocks({.stated_period = 0.937}));
    const Table curve = kick_curve(settled, *hexapod_, {0.5}, 0);
    QVERIFY(curve.rows() > 50);
    for (std::size_t i = 0; i < curve.rows(); ++i) {
      VERIFY_NEAR(curve.columns[1].values[i], distance(curve.columns[0].values[i]), 2e-5);
    }
    const KickResponse response = kick_response(settled, *hexapod_, {0.5});
    QVERIFY(response.recovered);
    QVERIFY(distance(response.phases[0].seconds) <= 0.01);
    QVERIFY(distance(response.phases[0].seconds - 0.01) > 0.01);
    QVERIFY(response.seconds > response.phases[0].seconds);
  }

  void a_cycle_that_pulls_too_weakly_does_not_recover() {
    const KickResponse response =
        kick_response(settle(test::clocks({.pull = 0.001})), *hexapod_, {0.9});
    QVERIFY(!response.recovered);
    VERIFY_NEAR(response.seconds, 30 * 0.937, 1e-3);
  }

  void a_kick_to_one_leg_touches_only_its_states() {
    for (const auto& [controller, count] : {std::pair(cpg_, 12), std::pair(tripod_, 3)}) {
      const std::vector<State>& states = controller->shape().states;
      std::vector<float> state(states.size());
      apply_kick(state, *controller, *hexapod_, {0.5, 2});
      QCOMPARE(std::ranges::count(state, 0.5F), count);
      for (std::size_t i = 0; i < state.size(); ++i) {
        QVERIFY(state[i] == 0 || states[i].name.contains(hexapod_->legs[2].name));
      }
    }
    VERIFY_CONTAINS(
        test::refusal([&] { kick_response(settle(test::clocks(), 1), *hexapod_, {0.5, 2}); }),
        "whole body");
  }

  void random_starts_recover_only_if_the_cycle_is_unique() {
    QCOMPARE(random_starts(settle(test::clocks()), 50, 1).recovered, 50);
    // Two uncoupled clocks keep the lag that they start with. A lag of a radians leaves a distance
    // of a / sqrt(40), so the share that passes is 0.01 sqrt(40) / pi, or 2%.
    const SettledCycle two = settle(test::clocks({.count = 2}));
    const RandomStarts starts = random_starts(two, 300, 7);
    VERIFY_NEAR(starts.share(), 0.02, 0.018);
    const RandomStarts alone =
        tbb::task_arena(1).execute([&] { return random_starts(two, 300, 7); });
    QVERIFY(std::ranges::equal(starts.starts, alone.starts, {}, &Recovery::seconds,
                               &Recovery::seconds));
  }

  void a_step_in_the_drive_leads_to_a_circle_of_its_root() {
    const SettledCycle settled = settle(test::clocks());
    const Table table = step_response(settled, {{1, "drive", 4}}, 5).table;
    const auto radius = [&](int row) {
      return std::hypot(table.find("x0")->values[row], table.find("y0")->values[row]);
    };
    QCOMPARE(table.rows(), 501);
    QCOMPARE(table.find("drive")->values[99], 1.0);
    QCOMPARE(table.find("drive")->values[100], 4.0);
    VERIFY_NEAR(radius(100), 1, 1e-5);
    VERIFY_NEAR(radius(110), 2 / std::sqrt(1 + 3 * std::exp(-0.8)), 1e-5);
    VERIFY_NEAR(radius(500), 2, 1e-5);
    VERIFY_CONTAINS(test::refusal([&] { step_response(settled, {{1, "drive", 5}}, 5); }),
                    "-1 to 4");
    VERIFY_CONTAINS(test::refusal([&] { step_response(settled, {{1, "dive", 1}}, 5); }), "drive");
  }

  void a_hopf_oscillator_has_its_known_multipliers() {
    const Floquet found = floquet(settle(test::clocks({.count = 2}))).value();
    VERIFY_NEAR(found.period, 0.937, 1e-6);
    QCOMPARE(found.multipliers.size(), 4);
    VERIFY_NEAR(found.multipliers[0], 1, 1e-3);
    VERIFY_NEAR(found.slowest(), 1, 1e-3);  // the lag between the two
    VERIFY_NEAR(found.multipliers[3], std::exp(-2 * 0.937), 1e-3);
  }

  // By Liouville's formula their product is exp(period * trace), and the rectifiers leave the trace
  // of eqs. 1-4 alone.
  void a_matsuoka_unit_has_multipliers_that_fit_its_trace() {
    MatsuokaNetwork unit{.rise_time = 0.2,
                         .adaptation_time = 0.4,
                         .adaptation_gain = 3,
                         .mutual_inhibition = 2,
                         .serves = {0},
                         .start = paper_start(1),
                         .outputs = {{.name = "y", .minimum = -9, .maximum = 9}},
                         .readout = {1, -1},
                         .bias = {0}};
    tune_period(unit, 1);
    const Floquet found = floquet(settle(std::make_shared<MatsuokaCpg>(unit))).value();
    VERIFY_NEAR(found.multipliers[0], 1, 1e-4);
    double logarithm = 0;
    for (const double multiplier : found.multipliers) logarithm += std::log(multiplier);
    VERIFY_NEAR(logarithm, -2 * found.period * (1 / unit.rise_time + 1 / unit.adaptation_time),
                1e-3);
  }

  void a_stance_may_run_over_the_end_of_the_cycle() {
    const LegSteps steps = leg_steps({true, true, false, true, false, false, false, true});
    QCOMPARE(steps.stances.size(), 2);
    QCOMPARE(steps.duty, 0.5);
    QCOMPARE(steps.phase, 6.5 / 8);
    QCOMPARE(leg_steps({true, true}).duty, 1.0);
    QVERIFY(leg_steps({false, false}).stances.empty());
  }

  void a_designed_gait_shows_the_footfalls_that_it_was_given() {
    for (const char* pattern : {"tripod", "ripple", "wave"}) {
      const ControllerPtr controller = preset_controller(hexapod_, pattern);
      const Gait& gait = controller->as<DesignedGait>()->gait();
      const Footfalls diagram = footfall_diagram(settle(controller), hexapod_);
      const double step = controller->shape().step / gait.period;
      for (std::size_t leg = 0; leg < 6; ++leg) {
        VERIFY_NEAR(diagram.legs[leg].duty, gait.footfalls[leg].duty, 3.5 * step);
        VERIFY_NEAR(apart(diagram.legs[leg].phase, gait.footfalls[leg].phase), 0, 2 * step);
      }
      VERIFY_NEAR(diagram.speed * gait.period / gait.stride, 1, 0.02);
      QVERIFY(!diagram.dynamic && diagram.margin > 0);
      const auto [low, high] =
          std::ranges::minmax(diagram.paths.find(hexapod_->legs[0].name + "_z")->values);
      VERIFY_NEAR((high - low) / gait.lift, 1, 0.02);
    }
  }

  void the_tools_give_the_keys_of_the_command_line() {
    Json json = analyse("cycle", cpg_);
    VERIFY_NEAR(json["period"].get<double>(), 2, 2e-4);
    QCOMPARE(json["multipliers"].size(), 72);
    VERIFY_NEAR(json["multipliers"][0].get<double>(), 1, 1e-3);
    json = analyse("cycle", tripod_, {}, tripod_);
    VERIFY_NEAR(json["drift"].get<double>(), 0, 1e-3);
    QVERIFY(json.contains("error") && !json.contains("multipliers"));
    json = analyse("kick", tripod_, {{"size", "0.6"}, {"leg", hexapod_->legs[1].name}});
    QVERIFY(json["recovered"] == true);
    VERIFY_NEAR(json["seconds"].get<double>(), 0.3, 0.28);  // 0.6 rad at up to 6 rad/s
    QVERIFY(analyse("starts", test::clocks(), {{"count", "5"}})["share"] == 1);
    QVERIFY(analyse("footfalls", tripod_)["duties"].size() == 6);
    json = analyse("step", test::clocks(), {{"value", "4"}});
    VERIFY_NEAR(json["swing"].get<double>() / json["swing_before"].get<double>(), 2, 1e-2);
  }

  void a_tool_that_does_not_apply_says_why() {
    VERIFY_CONTAINS(test::refusal([&] { analyse("starts", tripod_); }), "no oscillator states");
    VERIFY_CONTAINS(test::refusal([&] { analyse("footfalls", test::clocks()); }), "Bind");
  }

  void every_tool_returns_when_it_is_stopped() {
    std::stop_source source;
    source.request_stop();
    for (const AnalysisTool& tool : analysis_tools()) {
      const AnalysisRequest request{hexapod_, cpg_, tripod_, tool.options(*hexapod_, *cpg_)};
      QVERIFY(!tool.run(request, source.get_token()).verdict.empty());
    }
  }
};

const bool listed = test::list_suite<AnalysisTest>();

}  // namespace gaitsmith

#include "analysis_test.moc"
