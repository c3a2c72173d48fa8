#include "core/controllers/matsuoka.h"

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "core/analysis/recovery.h"
#include "core/analysis/signals.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class MatsuokaTest : public QObject {
  Q_OBJECT

  RobotPtr robot_ = built_in_robot("hexapod");
  ControllerPtr swaying_ = matsuoka_family().make(robot_);

  ControllerPtr edited(const char* name, double value) const {
    Parameters parameters = swaying_->parameters();
    parameters.set(name, value);
    return swaying_->with(parameters);
  }

  ControllerPtr loaded(const Json& json) const {
    return matsuoka_family().load(JsonNode::parse(json_text(json), "cpg.json"), robot_);
  }

  static MatsuokaNetwork pair_of_units() {
    return {.rise_time = 0.5,
            .adaptation_time = 2,
            .adaptation_gain = 3,
            .mutual_inhibition = 2,
            .serves = {0, 0},
            .couplings = {{0, 1, 0.5}},
            .start = paper_start(2),
            .outputs = {{.name = "hip", .minimum = -9, .maximum = 9}},
            .readout = {1, 2, 3, 4},
            .bias = {0.5},
            .step = 0.01};
  }

 private Q_SLOTS:
  void the_rates_are_those_of_equations_1_to_4() {
    const MatsuokaCpg cpg(pair_of_units());
    const std::array state{0.4, 0.2, -0.3, 0.6, 0.1, 0.2, 0.3, 0.4};
    std::array<double, 8> rates{};
    cpg.rates(state, std::array{1.0, 1.5}, rates);
    const std::array expected{(1 - 0.4 - 0.3 - 0.1) / 0.5,
                              (1 - 0.2 - 1.2 - 0.6 - 0.2) / 0.5,
                              (1.5 + 0.3 - 0.8 - 0.9 - 0.3) / 0.5,
                              (1.5 - 0.6 - 0.4 - 1.2) / 0.5,
                              (0.4 - 0.1) / 2,
                              0.0,
                              -0.3 / 2,
                              (0.6 - 0.4) / 2};
    for (int i = 0; i < 8; ++i) VERIFY_NEAR(rates[i], expected[i], 1e-12);
  }

  void the_output_is_that_of_equation_6() {
    Stepper stepper(std::make_shared<MatsuokaCpg>(pair_of_units()));
    const float output = stepper.step()[0];
    const std::span<const float> u = stepper.state();
    VERIFY_NEAR(output, 0.5 + u[0] + 2 * u[1] + 3 * u[2] + 4 * u[3], 1e-6);
  }

  void units_of_one_joint_have_different_names() {
    const Shape shape = MatsuokaCpg(pair_of_units()).shape();
    QCOMPARE(shape.states[0].name, "u_e_hip");
    QCOMPARE(shape.states[7].name, "v_f_hip_2");
    QCOMPARE(shape.states[7].output, "hip");
  }

  void conditions_7_and_8_are_strict() {
    MatsuokaNetwork network = pair_of_units();
    for (const auto& [inhibition, met] :
         {std::pair{1.25, false}, {1.26, true}, {3.49, true}, {3.5, false}}) {
      network.mutual_inhibition = inhibition;
      QCOMPARE(meets_conditions(network), met);
    }
  }

  void the_default_sways_every_joint_gently() {
    for (const std::string& name : built_in_robots()) {
      const ControllerPtr cpg = matsuoka_family().make(built_in_robot(name));
      QVERIFY(meets_conditions(cpg->as<MatsuokaCpg>()->network()));
      QCOMPARE(test::refusal([&] { cpg->require_usable("", {"period"}); }), "");
      const SettledCycle settled = settle(cpg);
      VERIFY_NEAR(settled.period, 2, 2e-4);
      for (const double range : record_outputs(settled.start, 100).ranges()) {
        VERIFY_NEAR(range, 15 * degree, 10 * degree);
      }
    }
  }

  void a_dead_state_comes_back_to_life() {
    for (const float dead : {0.F, NAN, INFINITY}) {
      Stepper stepper(swaying_);
      std::ranges::fill(stepper.state(), dead);
      VERIFY_NEAR(settle(stepper).period, 2, 0.1);
    }
  }

  // The equations are homogeneous in the tonic input.
  void half_the_tonic_input_halves_the_motion_and_keeps_the_period() {
    Stepper stepper(swaying_);
    const double whole = record_outputs(settle(stepper).start, 100).ranges()[0];
    std::ranges::fill(stepper.inputs(), 0.5F);
    const SettledCycle settled = settle(stepper);
    VERIFY_NEAR(settled.period, 2, 2e-4);
    VERIFY_NEAR(record_outputs(settled.start, 100).ranges()[0], whole / 2, 0.01 * whole);
  }

  void the_period_is_as_set_whatever_else_is_edited() {
    for (const double period : {0.3, 1.0, 7.0}) {
      VERIFY_NEAR(settle(edited("period", period)).period, period, 1e-4 * period);
    }
    for (const auto& [name, value] : {std::pair{"adaptation_gain", 6.0},
                                      {"time_ratio", 10.0},
                                      {"mutual_inhibition", 2.5},
                                      {"coupling", 0.6}}) {
      const ControllerPtr cpg = edited(name, value);
      VERIFY_NEAR(cpg->parameters()[name], value, 1e-9);
      VERIFY_NEAR(settle(cpg).period, 2, 2e-3);
    }
  }

  void values_that_the_robot_cannot_follow_are_refused() {
    const auto refusal_of = [&](const char* name, double value) {
      return test::refusal([&] { edited(name, value)->require_usable("cpg", {name}); });
    };
    VERIFY_CONTAINS(refusal_of("period", 0.05), "servo's speed");
    VERIFY_CONTAINS(refusal_of("adaptation_gain", 0.2), "no steady rhythm");
  }

  void a_network_that_stood_still_oscillates_again_once_mended() {
    const ControllerPtr still = loaded(edited("adaptation_gain", 0.2)->save());
    Parameters parameters = still->parameters();
    parameters.set("adaptation_gain", 5);
    QCOMPARE_GT(still->with(parameters)->period(), 0);
  }

  void a_saved_network_loads_exactly() {
    QVERIFY(loaded(swaying_->save())->as<MatsuokaCpg>()->network() ==
            swaying_->as<MatsuokaCpg>()->network());
  }

  void a_damaged_file_is_refused_with_the_place() {
    const std::vector<std::pair<std::string, Json>> damages{{"rise_time", 0},
                                                            {"step", 0.5},
                                                            {"substeps", 0},
                                                            {"serves", {18}},
                                                            {"start", {1, 2}},
                                                            {"bias", {1}},
                                                            {"readout", {{1}}},
                                                            {"couplings", {{0, 18, 1}}},
                                                            {"couplings", {{3, 3, 1}}},
                                                            {"couplings", {{0, 1, -1}}},
                                                            {"period", 900}};
    for (const auto& [key, value] : damages) {
      Json json = swaying_->save();
      json[key] = value;
      if (key == "period") json["step"] = 1e-6;
      VERIFY_CONTAINS(test::refusal([&] { loaded(json); }), key);
    }
  }
};

const bool listed = test::list_suite<MatsuokaTest>();

}  // namespace gaitsmith

#include "matsuoka_test.moc"
