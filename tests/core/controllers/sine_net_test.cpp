#include "core/controllers/sine_net.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/analysis/settled_cycle.h"
#include "core/analysis/tools.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/sine_net_layout.h"
#include "core/robot/robot_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class SineNetTest : public QObject {
  Q_OBJECT

  RobotPtr robot_ = built_in_robot("quadruped");

  // One joint that is never held back, and one neuron.
  static SineWeights single(double frequency, const std::vector<double>& sensing) {
    return {.outputs = {{.name = "joint", .minimum = -2, .maximum = 2, .speed = 1000}},
            .bias = {0},
            .neurons = {{1, 0, sensing, {1}}},
            .has_yaw = sensing.size() == 5,
            .frequency = frequency};
  }
  static ControllerPtr net(const SineWeights& weights) {
    return std::make_shared<SineNet>(weights);
  }

  // Its output is the sine of how far it is off course.
  static Stepper compass() {
    SineWeights weights = single(1, {0, 0, 0, 0, 1});
    weights.neurons[0].multiple = 0;
    return Stepper(net(weights));
  }
  static double hold_yaw(Stepper& stepper, double yaw, int steps = 240) {
    stepper.inputs()[4] = static_cast<float>(yaw);
    for (int i = 0; i < steps; ++i) stepper.step();
    return std::asin(stepper.outputs()[0]);
  }

  SineWeights tangled(int neurons, bool has_yaw) const {
    SineWeights weights = standing_sine_net(*robot_, neurons, has_yaw);
    int count = 0;
    const auto next = [&] {
      ++count;
      return std::sin(1.0 * count * count);
    };
    for (SineNeuron& neuron : weights.neurons) {
      neuron.multiple = 3 * next();
      neuron.phase = next();
      std::ranges::generate(neuron.sensing, next);
      std::ranges::generate(neuron.readout, next);
    }
    weights.joint_speed = 0.75;
    weights.smoothing = 0.02;
    return weights;
  }

  ControllerPtr loaded(const Json& json) const {
    return sine_net_family().load(JsonNode::parse(json.dump(), "file"), robot_);
  }

 private Q_SLOTS:
  void its_output_is_the_papers_formula() {
    SineWeights weights = single(1.5, {0.5, -0.25, 0.1, 0.2});
    weights.bias = {0.1};
    weights.neurons.push_back({-2, 0.7, {0, 1, 0, 0}, {0.5}});
    Stepper stepper(net(weights));
    QCOMPARE(stepper.controller()->shape().step, 1.0 / 240);
    std::ranges::copy(std::array{0.2F, 0.4F, -1.F, 2.F}, stepper.inputs().begin());
    for (int step = 1; step <= 1000; ++step) {
      const double output = stepper.step()[0];
      const double angle = 2 * pi * 1.5 * step / 240;
      if (step < 130) continue;  // it fades in
      VERIFY_NEAR(output, 0.1 + std::sin(angle + 0.3) + 0.5 * std::sin(-2 * angle + 1.1), 1e-5);
    }
  }

  void the_sensors_have_their_common_names() {
    std::string names;
    for (const Input& input : SineNet(tangled(3, true)).shape().inputs) names += input.name + " ";
    QCOMPARE(names, "roll pitch roll_rate pitch_rate yaw ");
    QCOMPARE(SineNet(tangled(3, false)).shape().inputs.size(), 4);
  }

  void after_three_days_the_phase_is_still_exact() {
    Stepper stepper(net(single(1.837, {0, 0, 0, 0})));
    constexpr long steps = 3L * 86'400 * 240 + 77;
    for (long step = 0; step < steps; ++step) stepper.step();
    VERIFY_NEAR(stepper.outputs()[0], std::sin(2 * pi * 1.837 * steps / 240), 2e-6);
  }

  void it_starts_from_standing_and_keeps_to_its_joint_speed() {
    Stepper stepper(net(tangled(12, true)));
    std::vector<float> before = robot_->standing_angles();
    double fastest = 0;
    for (int step = 0; step < 1000; ++step) {
      std::ranges::fill(stepper.inputs(), step % 50 < 25 ? 1.F : -1.F);
      const std::span<const float> angles = stepper.step();
      for (std::size_t j = 0; j < angles.size(); ++j) {
        fastest = std::max(fastest, 240.0 * std::abs(angles[j] - before[j]));
      }
      if (step == 0) QVERIFY(fastest < 0.1);
      before.assign_range(angles);
    }
    VERIFY_NEAR(fastest, 0.75 * 5.23, 1e-3);
  }

  void the_first_yaw_is_the_course_and_wrapping_does_not_show() {
    Stepper stepper = compass();
    VERIFY_NEAR(hold_yaw(stepper, 3.1), 0, 1e-6);
    for (const double turns : {0, -1, 1, 5}) {
      VERIFY_NEAR(hold_yaw(stepper, 3.3 + 2 * pi * turns, 1), 0.2, 1e-5);
    }
    VERIFY_NEAR(hold_yaw(stepper, 1), -0.5, 1e-6);
  }

  void a_yaw_sensor_that_starts_late_or_drops_out_steers_nothing() {
    Stepper stepper = compass();
    hold_yaw(stepper, 0);
    VERIFY_NEAR(hold_yaw(stepper, 2), 0, 1e-6);
    VERIFY_NEAR(hold_yaw(stepper, NAN), 0, 1e-6);
    VERIFY_NEAR(hold_yaw(stepper, 2.1), 0.1, 1e-5);

    Stepper zeroed = compass();
    hold_yaw(zeroed, 0, 500);
    VERIFY_NEAR(hold_yaw(zeroed, 0.1), 0.1, 1e-5);
  }

  void it_finds_its_rhythm_again_from_any_state() {
    for (const float value : {NAN, INFINITY, -3e38F, 7.3F}) {
      Stepper stepper(net(single(2, {1, 1, 1, 1, 1})));
      std::ranges::fill(stepper.state(), value);
      VERIFY_NEAR(settle(stepper, 20).period, 0.5, 1e-4);
    }
  }

  void the_period_is_that_which_all_neurons_share() {
    SineWeights weights = single(1.837, {0, 0, 0, 0});
    weights.neurons.push_back({2, 0, {0, 0, 0, 0}, {0.3}});
    weights.neurons.push_back({0, 1, {1, 0, 0, 0}, {0.3}});
    VERIFY_NEAR(net(weights)->period(), 1 / 1.837, 1e-12);
    VERIFY_NEAR(settle(net(weights)).period, 1 / 1.837, 1e-5);
    weights.neurons[1].multiple = std::numbers::sqrt2;
    QCOMPARE(net(weights)->period(), 0);
  }

  void analyses_say_when_there_is_no_cycle() {
    SineWeights weights = standing_sine_net(*robot_, 2, false);
    weights.neurons[1].multiple = std::numbers::pi / 2.3;
    weights.neurons[0].readout[0] = weights.neurons[1].readout[4] = 0.3;
    const AnalysisTool& tool = *find_analysis_tool("footfalls");
    VERIFY_CONTAINS(tool.run({.robot = robot_, .controller = net(weights)}, {}).verdict,
                    "no cycle");
  }

  void edits_act_and_can_be_taken_back() {
    const ControllerPtr first = net(single(1, {1, 0, 0, 0}));
    Parameters edited = first->parameters();
    edited.set("frequency", 2);
    edited.set("amplitude", 0.5);
    edited.set("feedback", 2);
    edited.set("smoothing", 0.05);
    const ControllerPtr second = first->with(edited);
    Stepper stepper(second);
    stepper.inputs()[0] = 0.1F;
    for (int step = 0; step < 480; ++step) stepper.step();
    VERIFY_NEAR(stepper.outputs()[0], 0.5 * std::sin(0.2), 1e-5);
    QCOMPARE(second->period(), 0.5);
    QVERIFY(second->with(first->parameters())->save() == first->save());
  }

  void a_new_one_plays_the_default_gait() {
    const Cycle trot = preset_controller(robot_, "trot")->as<CycleSource>()->cycle();
    Stepper stepper(sine_net_family().make(robot_));
    for (int step = 1; step < 480; ++step) {
      const std::span<const float> angles = stepper.step();
      for (std::size_t j = 0; j < angles.size() && step > 240; ++j) {
        VERIFY_NEAR(angles[j], trot.tracks[j].at(step / 240.0 / trot.period), 0.07);
      }
    }
  }

  void it_loads_as_it_was_saved() {
    for (const SineWeights& weights : {tangled(1, false), tangled(256, true)}) {
      QVERIFY(loaded(net(weights)->save())->as<SineNet>()->weights() == weights);
    }
  }

  void a_wrong_value_in_the_file_is_refused_by_its_place() {
    const std::vector<std::tuple<const char*, Json, const char*>> faults{
        {"/frequency", 50, "frequency"},
        {"/joint_speed", 2, "joint_speed"},
        {"/smoothing", -1, "smoothing"},
        {"/yaw", false, "neurons[0].sensing"},
        {"/bias/0", 1e30, "bias[0]"},
        {"/outputs/1/speed", 1e30, "outputs[1].speed"},
        {"/neurons", Json::array(), "neurons"},
        {"/neurons/1/multiple", 100, "neurons[1].multiple"},
        {"/neurons/1/phase", "late", "neurons[1].phase"},
        {"/neurons/2/readout", {1, 2}, "neurons[2].readout"}};
    for (const auto& [pointer, value, place] : faults) {
      Json json = net(tangled(3, true))->save();
      json[Json::json_pointer(pointer)] = value;
      VERIFY_CONTAINS(test::refusal([&] { loaded(json); }), place);
    }
  }

  void an_export_steps_exactly_as_the_workbench_does() {
    QCOMPARE(test::export_difference(net(tangled(8, false))), "");
    QCOMPARE(test::export_difference(net(tangled(13, true))), "");
  }
};

const bool listed = test::list_suite<SineNetTest>();

}  // namespace gaitsmith

#include "sine_net_test.moc"
