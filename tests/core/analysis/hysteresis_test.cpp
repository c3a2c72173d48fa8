#include "core/analysis/hysteresis.h"

#include <tbb/task_arena.h>

#include "core/analysis/hysteresis_choices.h"
#include "core/analysis/hysteresis_map.h"
#include "core/analysis/hysteresis_tools.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/controllers/reactive.h"
#include "core/robot/robot_file.h"
#include "core/training/trainer.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

// A neuron O = tanh(self O + u) has its folds at u = +- this.
double fold_of(double self) {
  const double output = std::sqrt(1 - 1 / self);
  return self * output - std::atanh(output);
}

// These leave O2 = tanh(self O2 + 7 ir_left).
Holds lone_neuron() { return {{"cross_connection", 0}, {"light_weight", 0}, {"light_cross", 0}}; }

std::size_t switches_of(const Hysteresis& result) {
  return result.rising.switches.size() + result.falling.switches.size();
}

}  // namespace

class HysteresisTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");
  ControllerPtr reactive_ = reactive_family().make(hexapod_);

  static void verify_loop(const Hysteresis& result, double rising, double falling, double within) {
    QCOMPARE(result.rising.switches.size(), 1);
    QCOMPARE(result.falling.switches.size(), 1);
    VERIFY_NEAR(result.rising.switches[0].at, rising, within);
    VERIFY_NEAR(result.falling.switches[0].at, falling, within);
  }

 private Q_SLOTS:
  void the_presets_switch_where_figure_4_does() {
    const std::array<std::array<double, 2>, 4> caption{
        {{-0.55, -0.68}, {0.64, 0.54}, {-0.25, -0.4}, {-0.13, -0.28}}};
    const std::array<std::array<double, 2>, 4> folds{
        {{-0.5491, -0.6823}, {0.6439, 0.5357}, {-0.2431, -0.4017}, {-0.1236, -0.288}}};
    const std::vector<HysteresisPreset> presets = hysteresis_presets(*reactive_);
    QCOMPARE(presets.size(), 4);
    for (int panel = 0; panel < 4; ++panel) {
      for (const int points : {HysteresisSweep().points, 7, 2000}) {
        HysteresisSweep sweep = presets[panel].sweep;
        sweep.points = points;
        const Hysteresis result = hysteresis(reactive_, sweep);
        verify_loop(result, caption[panel][0], caption[panel][1], 0.01);
        verify_loop(result, folds[panel][0], folds[panel][1], 1e-4);
        QVERIFY(!result.oscillates && result.unsettled == 0);
      }
    }
  }

  void without_self_connections_the_loops_of_figure_4_close() {
    for (HysteresisPreset& preset : hysteresis_presets(*reactive_)) {
      preset.sweep.holds.emplace_back("self_connection", 0);
      const Hysteresis result = hysteresis(reactive_, preset.sweep);
      QCOMPARE(switches_of(result), 0);
      VERIFY_NEAR(std::abs(result.rising.high.back() - result.rising.high.front()), 2, 0.01);
    }
  }

  void a_lone_neuron_has_a_loop_only_above_a_self_connection_of_one() {
    for (const double self : {0.9, 0.99, 1.0, 1.05, 2.0, 5.0}) {
      HysteresisSweep sweep{{"ir_left", -1, 1}, "O2", lone_neuron()};
      sweep.holds.emplace_back("self_connection", self);
      const Hysteresis result = hysteresis(reactive_, sweep);
      if (self <= 1) {
        QCOMPARE(switches_of(result), 0);
      } else {
        verify_loop(result, fold_of(self) / 7, -fold_of(self) / 7, 1e-4);
      }
    }
  }

  void a_parameter_is_swept_like_an_input_and_from_either_end() {
    HysteresisSweep sweep{{"ir_weight", -2, 2}, "O2", lone_neuron()};
    sweep.holds.emplace_back("ir_left", 0.5);
    verify_loop(hysteresis(reactive_, sweep), 2 * fold_of(2), -2 * fold_of(2), 1e-3);
    std::swap(sweep.swept.from, sweep.swept.to);
    const Hysteresis result = hysteresis(reactive_, sweep);
    verify_loop(result, 2 * fold_of(2), -2 * fold_of(2), 1e-3);
    QVERIFY(result.values.front() == -2 && result.rising.low.front() < 0);
  }

  void a_rhythm_is_watched_by_its_envelope() {
    const Hysteresis stride = hysteresis(reactive_, {{"I4", 0, 1}, "TC_LF", {}, 101});
    QVERIFY(stride.oscillates);
    QCOMPARE(switches_of(stride), 0);
    VERIFY_NEAR((stride.rising.high[10] - stride.rising.low[10]) / 2, 0.54, 0.01);

    // The reflex begins at 80 degrees and ends at 60, and the lamp stop at means of 0.94 and 0.82.
    for (const char* watch : {"LF_coxa", "LF_femur", "RM_tibia", "CTr_RR", "turned_over"}) {
      verify_loop(hysteresis(reactive_, {{"roll", 0, 3}, watch, {}, 100}), 80 * degree, 60 * degree,
                  1e-3);
    }
    verify_loop(hysteresis(reactive_, {{"light_left", 0, 1}, "RF_coxa", {{"light_right", 1}}, 100}),
                0.88, 0.64, 1e-3);
  }

  void a_rhythm_that_grows_from_nothing_does_not_switch() {
    // The oscillator's origin is unstable once cpg_self^2 + 0.4^2 is over 1.
    const Hysteresis result = hysteresis(reactive_, {{"cpg_self", 0, 1.5}, "H1", {}, 301});
    QCOMPARE(switches_of(result), 0);
    QVERIFY(result.rising.high[180] < 1e-3 && result.rising.high[190] > 0.2);
  }

  void other_families_are_swept_too() {
    for (const ControllerPtr& controller :
         {preset_controller(hexapod_, "tripod"), matsuoka_family().make(hexapod_)}) {
      QVERIFY(hysteresis_presets(*controller).empty());
      HysteresisSweep sweep = default_sweep(*controller);
      sweep.points = 41;
      const Hysteresis result = hysteresis(controller, sweep);
      QVERIFY(result.oscillates);
      QCOMPARE(switches_of(result), 0);
    }
  }

  // `forward` scales an evolved walk's rate and leaves its stride alone, so there is no jump.
  void a_rhythm_that_slows_down_does_not_switch() {
    const Trainer& trainer = *find_trainer("ann");
    const ControllerPtr walker =
        train(trainer, {.robot = built_in_robot("hexapod"), .options = trainer.options}).controller;
    const Hysteresis result = hysteresis(walker, {{"forward", -0.5, 0.5}, "LF_coxa", {}, 41});
    QVERIFY(result.rising.switches.empty() && result.falling.switches.empty());
    QVERIFY(std::abs(result.rising.high[24] - result.rising.high[40]) < 0.01);
  }

  void the_map_has_two_states_between_the_folds() {
    const auto run = [&] {
      return hysteresis_map(reactive_, {{"ir_left", -0.5, 0.5}, "O2", lone_neuron(), 40},
                            {"self_connection", 0, 4});
    };
    const HysteresisMap map = run();
    for (std::size_t i = 0; i < map.cells.size(); ++i) {
      const double self = map.y[i / 40];
      const bool inside = self > 1 && std::abs(7 * map.x[i % 40]) < fold_of(self);
      QCOMPARE(map.cells[i].states, inside ? 2 : 1);
    }
    QVERIFY(map.coexisting() > 0.2);
    QVERIFY(std::ranges::equal(tbb::task_arena(1).execute(run).cells, map.cells, {},
                               &HysteresisMap::Cell::low, &HysteresisMap::Cell::low));
  }

  void what_cannot_be_swept_is_refused() {
    const auto refusal = [&](const HysteresisSweep& sweep) {
      return test::refusal([&] { hysteresis(reactive_, sweep); });
    };
    VERIFY_CONTAINS(refusal({{"sonar", 0, 1}, "O1"}), "Use ir_left");
    VERIFY_CONTAINS(refusal({{"ir_left", 0, 1}, "O3"}), "O3: This controller has no such state");
    VERIFY_CONTAINS(refusal({{"ir_left", 0, 2}, "O1"}), "from -1 to 1");
    VERIFY_CONTAINS(refusal({{"ir_left", 1, 1}, "O1"}), "two different ends");
    VERIFY_CONTAINS(refusal({{"ir_left", 0, 1}, "O1", {{"ir_left", 0}}}), "twice");
    VERIFY_CONTAINS(refusal({{"ir_left", 0, 1}, "O1", {{"self_connection", -1}}}), "from 0 to 6");
  }

  void an_unreadable_end_is_answered_with_a_number_to_copy() {
    Parameters options = hysteresis_tool().options(*built_in_robot("hexapod"), *reactive_);
    VERIFY_CONTAINS(test::refusal([&] { options.set_text("from", "1mm"); }), "like 0.5,");
  }
};

const bool listed = test::list_suite<HysteresisTest>();

}  // namespace gaitsmith

#include "hysteresis_test.moc"
