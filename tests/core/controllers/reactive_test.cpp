#include "core/controllers/reactive.h"

#include <complex>
#include <map>
#include <random>

#include <nlohmann/json.hpp>

#include "core/analysis/recovery.h"
#include "core/controllers/reactive_actions.h"
#include "core/controllers/reactive_synapses.h"
#include "core/robot/robot_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

using Values = std::map<std::string, float>;

struct NamedStepper : Stepper {
  using Stepper::Stepper;

  float& operator[](const std::string& name) {
    const Shape& shape = controller()->shape();
    const int input = index_of(shape.inputs, name);
    return input >= 0 ? inputs()[input] : state()[index_of(shape.states, name)];
  }
  void run(const Values& values, int steps = 300) {
    for (const auto& [name, value] : values) (*this)[name] = value;
    for (int i = 0; i < steps; ++i) step();
  }
  std::vector<float> record(const std::string& name, int steps = 953) const {  // 30 cycles
    NamedStepper copy = *this;
    std::vector<float> values;
    for (int i = 0; i < steps; ++i) {
      copy.step();
      values.push_back(copy[name]);
    }
    return values;
  }
  double amplitude(const std::string& name) const {
    const auto [low, high] = std::ranges::minmax(record(name));
    return (high - low) / 2;
  }
  // In degrees.
  double lead(const std::string& one, const std::string& other) const {
    const auto harmonic = [this](const std::string& name) {
      std::complex<double> sum;
      for (int i = 0; const double value : record(name))
        sum += value * std::polar(1.0, -2 * pi * i++ / 31.77);
      return sum;
    };
    return std::arg(harmonic(one) / harmonic(other)) / degree;
  }
  std::string_view action() const { return reactive_actions[present_action(state())].name; }
};

}  // namespace

class ReactiveTest : public QObject {
  Q_OBJECT

  RobotPtr hexapod_ = built_in_robot("hexapod");
  ControllerPtr usual_ = reactive_family().make(hexapod_);

  NamedStepper after(const Values& inputs) const {
    NamedStepper stepper(usual_);
    stepper.run(inputs);
    return stepper;
  }

  // Each weight has a value of its own, so that none can stand in for another.
  ControllerPtr scrambled() const {
    Parameters parameters = usual_->parameters();
    for (double factor = 0.7; const Parameter& one : usual_->parameters()) {
      parameters.set(one.name, one.value * (factor += 0.007));
    }
    return usual_->with(parameters);
  }

 private Q_SLOTS:
  void the_oscillator_has_its_known_period_amplitude_and_phase() {
    QCOMPARE(usual_->shape().step, 0.0372);
    VERIFY_NEAR(usual_->period() / 0.0372, 31.77, 0.005);
    VERIFY_NEAR(after({}).amplitude("H1"), 0.928, 0.001);
    VERIFY_NEAR(after({}).lead("H2", "H1"), 90, 1);
    Parameters parameters = usual_->parameters();
    parameters.set("cpg_self", 0.5);
    QCOMPARE(usual_->with(parameters)->period(), 0);
  }

  void the_phase_switch_puts_h13_ahead_of_h14_or_behind_it() {
    VERIFY_NEAR(after({{"I3", 0}}).lead("H13", "H14"), 90, 1);
    VERIFY_NEAR(after({{"I3", 1}}).lead("H13", "H14"), -90, 1);
  }

  void a_velocity_network_multiplies() {
    double worst = 0;
    for (int i = -8; i <= 8; ++i) {
      for (int k = -8; k <= 8; ++k) {
        NamedStepper stepper(usual_);
        stepper.run({{"VLx", 0.1F * static_cast<float>(i)}, {"VLy", 0.1F * static_cast<float>(k)}},
                    2);
        worst = std::max(worst, std::abs(stepper["VL"] - 0.01 * i * k));
      }
    }
    VERIFY_NEAR(worst, 0.088, 0.002);
  }

  void the_swing_grows_with_i4_and_lags_the_lift() {
    for (const auto& [command, amplitude] :
         {std::pair{0.05F, 0.28}, {0.1F, 0.54}, {0.2F, 0.81}, {1.F, 0.9}}) {
      VERIFY_NEAR(after({{"I4", command}}).amplitude("TC_LF"), amplitude, 0.01);
    }
    QCOMPARE(std::lround(after({}).lead("CTr_RF", "TC_RF") / 360 * 31.77), 3);  // steps
    VERIFY_NEAR(after({{"forward", 0.5}}).amplitude("TC_LF"), 0.45, 0.05);
  }

  void the_listed_synapses_are_those_that_it_computes_with() {
    const ControllerPtr controller = scrambled();
    NamedStepper before(controller);
    before.run({{"ir_left", -0.1F}, {"ir_right", 0.05F}, {"light_left", 0.4F}}, 0);
    for (float angle = 0; float& value : before.state()) value = 0.1F * std::sin(angle += 1);
    NamedStepper now = before;
    now.step();
    std::map<std::string, double> sums;
    for (const Synapse& one : reactive_synapses(*controller->as<ReactiveController>())) {
      sums[one.to] += one.weight * (one.from.empty() ? 1 : before[one.from]) *
                      (one.gate.empty() ? 1 : 1 - before[one.gate]);
    }
    QCOMPARE(sums.size(), 4 + 14 + 2 * 7 + 18);
    for (const auto& [name, sum] : sums) VERIFY_NEAR(now[name], std::tanh(sum), 1e-5);
  }

  void the_sensors_choose_the_actions_of_the_paper() {
    QCOMPARE(after({}).action(), "forward");
    QCOMPARE(after({{"ir_left", 0}}).action(), "turn_right");
    QCOMPARE(after({{"ir_right", 0}}).action(), "turn_left");
    QCOMPARE(after({{"ir_left", 1}, {"ir_right", 1}}).action(), "backward");
    QCOMPARE(after({{"light_left", 0.5}}).action(), "turn_left");
    QCOMPARE(after({{"light_left", 0.5}, {"light_right", 0.5}}).action(), "forward");
    QCOMPARE(after({{"light_left", 0.5}, {"ir_left", 0.5}}).action(), "turn_right");
    QCOMPARE(after({{"light_left", 1}, {"light_right", 0.9F}}).action(), "march");
  }

  void a_preprocessor_that_flips_at_every_step_does_not_shake_the_legs() {
    const ControllerPtr usual = reactive_family().make(built_in_robot("hexapod"));
    Parameters parameters = usual->parameters();
    parameters.set("self_connection", 0);
    NamedStepper walker(usual->with(parameters));
    walker.run({{"ir_left", 0}, {"ir_right", 0}});
    QVERIFY(walker.amplitude("O1") > 0.9);
    QVERIFY(walker.amplitude("I4_used") < 0.01);
  }

  void a_hand_on_any_command_overrules_the_sensors() {
    QCOMPARE(after({{"ir_left", 1}, {"by_hand", 1}}).action(), "forward");
    QCOMPARE(after({{"ir_left", 1}, {"I4", 1}}).action(), "turn_left");
    QCOMPARE(after({{"ir_left", 1}, {"forward", 0}, {"turn", 1}}).action(), "turn_left");
    QCOMPARE(after({{"forward", 0}, {"sideways", 1}}).action(), "sideways_left");
    QCOMPARE(after({{"forward", -1}, {"sideways", -1}}).action(), "backward_right");
    for (float number = 1; const ReactiveAction& action : reactive_actions) {
      QCOMPARE(after({{"ir_left", 1}, {"turn", 1}, {"action", number++}}).action(), action.name);
    }
  }

  void the_stop_at_a_lamp_holds_under_noise_and_ends_when_the_lamp_goes() {
    NamedStepper stepper = after({{"light_left", 1}, {"light_right", 1}});
    std::seed_seq seeds{1};
    std::mt19937 engine(seeds);
    std::normal_distribution<float> light(0.94F, 0.1F);
    for (int step = 0; step < 8000; ++step) {
      stepper.run({{"light_left", light(engine)}, {"light_right", light(engine)}}, 1);
      QCOMPARE(stepper["I4_used"], 0);
    }
    stepper.run({{"light_left", 0.7F}, {"light_right", 0.7F}}, 27);
    QCOMPARE(stepper.action(), "forward");
  }

  void on_its_back_it_keeps_still_until_it_is_upright_again() {
    for (const char* angle : {"roll", "pitch"}) {
      QCOMPARE(after({{angle, 1}}).action(), "forward");
      NamedStepper stepper = after({{angle, -3.14F}, {"action", 1}});
      QCOMPARE(stepper.action(), "reflex");
      QVERIFY(stepper.amplitude("last_LM_femur") < 1e-3);
      stepper.run({{angle, 1.2F}});
      QCOMPARE(stepper.action(), "reflex");
      stepper.run({{angle, 0}});
      QCOMPARE(stepper.action(), "forward");
    }
  }

  void it_finds_its_rhythm_from_any_state() {
    NamedStepper stepper(usual_);
    std::ranges::fill(stepper.state(), NAN);
    stepper.run({});
    VERIFY_NEAR(stepper.amplitude("TC_LF"), 0.9, 0.01);
    QCOMPARE(random_starts(settle(usual_), 20, 1).recovered, 20);
  }

  void a_file_and_an_export_keep_every_weight() {
    const ControllerPtr edited = scrambled();
    const auto load = [&](const Json& saved) {
      return reactive_family().load(JsonNode::parse(json_text(saved), "file"), hexapod_);
    };
    Json saved = edited->save();
    QCOMPARE(load(saved)->equations().table, edited->equations().table);
    QCOMPARE(test::export_difference(edited), "");
    saved.erase("vrn_a");
    VERIFY_CONTAINS(test::refusal([&] { load(saved); }), "vrn_a");
  }

  void legs_without_the_three_roles_are_refused() {
    const auto refusal = [](const Robot& robot) {
      return test::refusal([&] { reactive_family().make(std::make_shared<Robot>(robot)); });
    };
    VERIFY_CONTAINS(refusal(*built_in_robot("quadruped")), "leg LF: It has no swing joint");
    Robot robot = *hexapod_;
    robot.legs.back().joints.pop_back();
    VERIFY_CONTAINS(refusal(robot), "leg RR: It has no reach joint");
    robot.legs.pop_back();
    VERIFY_CONTAINS(refusal(robot), "3 legs on the left and 2 on the right");
  }
};

const bool listed = test::list_suite<ReactiveTest>();

}  // namespace gaitsmith

#include "reactive_test.moc"
