#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/controllers/evolved/ann_controller.h"
#include "core/controllers/evolved/ehw_controller.h"
#include "core/optimize/genetic.h"
#include "core/robot/kinematics.h"
#include "core/robot/robot_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {

using runtime::Circuit;
using runtime::Sequencer;

class EvolvedControllerTest : public QObject {
  Q_OBJECT

  const RobotPtr hexapod_ = built_in_robot("hexapod");
  // With servos so fast that they follow any genome.
  const LegPlan plan_ = [this] {
    LegPlan plan = plan_legs(*hexapod_);
    for (Output& output : plan.outputs) output.speed = 100;
    return plan;
  }();

  static CircuitUnit random_unit(Dice& dice) {
    CircuitUnit unit;
    for (std::uint8_t& byte : unit.stream) byte = dice.below(256);
    unit.prescaler = 8 + dice.below(8);
    return unit;
  }

  std::shared_ptr<const EhwController> random_circuit(Stepping stepping = {}) const {
    Dice dice(1);
    LegGenomes<CircuitGenome> genomes(1);
    for (CircuitGenome& genome : genomes[0]) {
      for (CircuitUnit& unit : genome) unit = random_unit(dice);
    }
    return std::make_shared<EhwController>(plan_, genomes, stepping);
  }

  static AnnGenome random_weights(Dice& dice, int most) {
    AnnGenome genome;
    for (std::int8_t& gene : genome)
      gene = static_cast<std::int8_t>(dice.below(2 * most + 1) - most);
    return genome;
  }

  ControllerPtr random_network() const {
    Dice dice(2);
    return std::make_shared<AnnController>(
        plan_, LegGenomes<AnnGenome>{{random_weights(dice, 4), random_weights(dice, 4)}});
  }

  static std::vector<float> after(Stepper& stepper, int steps) {
    for (int i = 0; i < steps; ++i) stepper.step();
    return {stepper.outputs().begin(), stepper.outputs().end()};
  }

 private Q_SLOTS:
  void the_hexapod_has_one_design_with_the_papers_start_pose() {
    QCOMPARE(plan_.designs.size(), 1);
    const LegDesign& leg = plan_.designs[0];
    VERIFY_NEAR(leg.pelvis, 0.052, 1e-8);
    VERIFY_NEAR(leg.femur, 0.066, 1e-8);
    VERIFY_NEAR(leg.tibia, 0.130, 1e-8);
    QVERIFY((leg.starts[0] == LegPose{20, 25, -80} && leg.starts[1] == LegPose{-20, 25, -80}));
    std::string first_tripod;
    for (const LegMount& mount : plan_.legs) first_tripod += mount.second_tripod ? "" : mount.name;
    QCOMPARE(first_tripod, "LFLRRM");
  }

  void leg_angles_put_the_foot_where_the_robots_kinematics_do() {
    Robot robot = *hexapod_;
    for (Leg& leg : robot.legs) {  // slanted, with a bent tibia, an offset and a reversed servo
      leg.joints[0].origin.rotation[2] += 0.3;
      leg.foot = {0.12, 0.007, -0.02};
      Joint& femur = leg.joints[1];
      femur.axis[1] *= -1;
      std::tie(femur.lower, femur.upper, femur.standing) =
          std::tuple(-femur.upper, -femur.lower, -femur.standing);
    }
    const LegPlan plan = plan_legs(robot);
    const LegPose pose{13, 41, -66};
    std::vector<float> angles;
    for (const LegMount& mount : plan.legs) angles.append_range(mount.joints(pose));
    const Posture posture = posture_of(robot, angles);
    for (int i = 0; i < 6; ++i) {
      const auto [out, ahead, up] = plan.designs[plan.legs[i].design].foot(pose);
      const Eigen::Vector3d from_hip(ahead, plan.legs[i].right ? -out : out, up);
      VERIFY_NEAR((posture.feet[i] - to_eigen(robot.legs[i].hip()) - from_hip).norm(), 0, 1e-7);
    }
  }

  void a_robot_that_does_not_fit_is_told_why() {
    const auto refusal_after = [&](const std::function<void(Leg&)>& change) {
      Robot robot = *hexapod_;
      change(robot.legs[1]);
      return test::refusal([&] { plan_legs(robot); });
    };
    VERIFY_CONTAINS(test::refusal([] { plan_legs(*built_in_robot("quadruped")); }), "two tripods");
    VERIFY_CONTAINS(refusal_after([](Leg& leg) { leg.joints.pop_back(); }), "LM: It has 2 joints");
    VERIFY_CONTAINS(refusal_after([](Leg& leg) { leg.joints[0].axis = {0, 1, 0}; }), "vertical");
    VERIFY_CONTAINS(refusal_after([](Leg& leg) { leg.joints[2].axis = {1, 0, 0}; }), "parallel");
    VERIFY_CONTAINS(refusal_after([](Leg& leg) { leg.joints[0].upper = 0.1; }), "straight stride");
  }

  void the_stream_has_661_bits_in_the_papers_five_arrays() {
    CircuitUnit full;
    full.stream.fill(0xFF);
    const Gates gates = decode(full);
    CircuitUnit written;
    for (int i = 0; i < Circuit::gates; ++i) encode(written, i, gates[i]);
    full.stream.back() = 0x1F;  // 83 bytes less three bits
    QVERIFY(written == full);
    for (const auto& [gate, byte] : {std::pair{8, 21}, {16, 38}, {24, 55}, {32, 72}}) {
      CircuitUnit unit;
      Gate first = decode(unit)[gate];
      first.sources[0] += 5;
      encode(unit, gate, first);
      QCOMPARE(unit.stream[byte], 5);
    }
  }

  void the_logic_functions_have_their_truth_tables() {
    // Bit i is the output when A, B, C and D are the binary digits of i, from the lowest.
    constexpr std::array<int, 16> tables{0x0000, 0xAAAA, 0x8888, 0xEEEE, 0x6666, 0x8080,
                                         0xFEFE, 0x9696, 0x8000, 0xFFFE, 0x6996, 0xF888,
                                         0xEEE0, 0xD8D8, 0xE8E8, 0x2222};
    for (int function = 0; function < 32; ++function) {
      QCOMPARE(Circuit::look_up(Circuit::truth_table(function), 0xAAAA, 0xCCCC, 0xF0F0, 0xFF00),
               tables[function % 16] ^ (function < 16 ? 0 : 0xFFFF));
    }
    QCOMPARE(function_name(8), "AND4");
    QCOMPARE(function_formula(24), "~(A & B & C & D)");
  }

  void a_unit_wired_to_the_counter_gives_it_signed_and_scaled() {
    // Counter bits 1 to 4 become the magnitude, and the air signal the sign.
    CircuitUnit unit{.prescaler = 3};
    Gates gates = decode(unit);
    for (int i = 0; i < Circuit::gates; ++i) {
      if (i % 8 > 4) continue;
      gates[i].function = 1;
      gates[i].sources[0] = i >= 8 ? 16 + i - 8 : i == 4 ? 4 : 9 + i;
      encode(unit, i, gates[i]);
    }
    for (int step = 0; step < 10; ++step) {
      const int expected = 3 * (step + 1) % 16;
      QCOMPARE(signals_of(unit, runtime::ground_phase, step).change, expected / 4.0);
      QCOMPARE(signals_of(unit, runtime::air_phase, step).output, -expected);
    }
    QCOMPARE(std::ranges::count(decode(unit), true, &Gate::live), 25);
  }

  void dead_logic_never_changes_the_output() {
    Dice dice(3);
    for (int round = 0; round < 200; ++round) {
      const CircuitUnit unit = random_unit(dice);
      const Gates gates = decode(unit);
      const Gates others = decode(random_unit(dice));
      CircuitUnit changed = unit;
      for (int i = 0; i < Circuit::gates; ++i) {
        if (!gates[i].live) encode(changed, i, others[i]);
      }
      for (int i = 0; i < 20; ++i) {
        QCOMPARE(signals_of(changed, i / 10, i % 10).output,
                 signals_of(unit, i / 10, i % 10).output);
      }
    }
  }

  void the_network_follows_equations_11_to_14() {
    const auto f = [](double x) { return (1 - std::exp(-x / 3)) / (1 + std::exp(-x / 3)); };
    Dice dice(4);
    for (int round = 0; round < 2000; ++round) {
      const AnnGenome w = random_weights(dice, 10);
      const int phase = round % 2;
      const int step = dice.below(10);
      const AnnSignals actual = signals_of(w, phase, step);
      for (int out = 0; out < 3; ++out) {
        double sum = w[16 + 5 * out] / 10.0;
        for (int i = 0; i < 4; ++i) {
          const double x = w[3 * i] * (9 * phase - 4.5) + w[3 * i + 1] * (step + 1) + w[3 * i + 2];
          VERIFY_NEAR(actual.hidden[i], f(x / 10), 1e-6);
          sum += w[12 + 5 * out + i] / 10.0 * f(x / 10);
        }
        VERIFY_NEAR(actual.changes[out], 22 * f(sum), 2e-5);
      }
    }
  }

  void no_command_makes_a_leg_jump_or_leaves_the_tripods_out_of_step() {
    Dice dice(5);
    Sequencer sequencer{Sequencer::middle, false, 0};
    const auto command = [&] { return dice.chance(0.3F) ? 0 : dice.below(513) - 256; };
    for (int round = 0; round < 3000; ++round) {
      const int forward = command();
      const int turn = command();
      for (int tick = dice.below(60); tick >= 0; --tick) {
        const Sequencer before = sequencer;
        sequencer.advance(forward, turn, 256);
        for (const bool right : {false, true}) {
          const int moved =
              sequencer.position_of(right, true, true) - before.position_of(right, true, true);
          QVERIFY(std::abs(std::remainder(moved, Sequencer::per_cycle)) <=
                  std::max(std::abs(forward), std::abs(turn)));
        }
        const int left = sequencer.position_of(false, false, true);
        const int right = sequencer.position_of(true, false, true);
        QVERIFY(left / Sequencer::per_phase == right / Sequencer::per_phase ||
                left % Sequencer::per_phase == 0);
        QVERIFY(std::abs(sequencer.balance) <= 2 * Sequencer::full_command);
      }
    }
    for (int tick = 0; tick < 41; ++tick) sequencer.advance(256, 0, 256);
    QCOMPARE(sequencer.position_of(false, false, true), sequencer.position_of(true, false, true));
  }

  void mixed_commands_share_the_time_in_their_ratio() {
    Sequencer sequencer{Sequencer::middle, false, 0};
    int turning = 0;
    for (int tick = 0; tick < 4000; ++tick) {
      sequencer.advance(256, 64, 256);
      turning += sequencer.turning ? 1 : 0;
    }
    QCOMPARE(turning, 4000 / 5);
  }

  void a_step_takes_80_ms_and_half_a_command_twice_that() {
    const auto controller = random_circuit();
    QCOMPARE(controller->period(), 1.6);
    for (const auto& [forward, step] : {std::pair{1.F, 9}, {0.5F, 7}, {-1.F, 1}, {0.F, 5}}) {
      Stepper stepper(controller);
      stepper.inputs()[0] = forward;
      after(stepper, 16);
      QCOMPARE(controller->moment_of(0, stepper.state()).step, step);
      QCOMPARE(controller->moment_of(0, stepper.state()).phase, runtime::ground_phase);
      QCOMPARE(controller->moment_of(1, stepper.state()).phase, runtime::air_phase);
    }
  }

  void the_joints_follow_the_sum_of_the_increments() {
    const auto controller = random_circuit();
    Stepper stepper(controller);
    const std::vector<float> joints = after(stepper, 60 + 3 * 4 + 2);  // 3.5 steps on the ground
    LegPose pose{20, 25, -80};
    for (int i = 0; i < 3; ++i) {
      for (int step = 0; step < 4; ++step) {
        pose[i] += signals_of(controller->genome(0, 0)[i], 0, step).change * (step < 3 ? 1 : 0.5);
      }
    }
    VERIFY_NEAR(joints[0], -pose[0] * degree, 1e-6);
    VERIFY_NEAR(joints[1], pose[1] * degree, 1e-6);
    VERIFY_NEAR(joints[2], (pose[2] - pose[1]) * degree, 1e-6);
  }

  void without_interpolation_the_joints_hold_through_a_step() {
    Parameters parameters = random_circuit()->parameters();
    parameters.set_text("interpolate", "off");
    Stepper stepper(random_circuit()->with(parameters));
    const std::vector<float> first = after(stepper, 80);
    QCOMPARE(after(stepper, 3), first);
    QVERIFY(after(stepper, 1) != first);
  }

  void slow_servos_lengthen_the_step() {
    LegPlan plan = plan_;
    for (Output& output : plan.outputs) output.speed = 1;
    // A blank genome leaves the hip's whole 40 degrees to the last step.
    const EhwController controller(plan, LegGenomes<CircuitGenome>(1));
    VERIFY_NEAR(controller.stepping().step_time, 40 * degree, 1e-3);
  }

  void the_angles_are_the_same_after_10000_cycles() {
    for (const ControllerPtr& controller : {ControllerPtr(random_circuit()), random_network()}) {
      Stepper stepper(controller);
      const std::vector<float> first = after(stepper, 333);

      const std::vector<float> state(stepper.state().begin(), stepper.state().end());
      const int cycles = qEnvironmentVariableIsSet("GAITSMITH_FULL") ? 10'000 : 100;
      QCOMPARE(after(stepper, 80 * cycles), first);
      QVERIFY(std::ranges::equal(stepper.state(), state));  // so it repeats for ever
    }
  }

  void it_recovers_from_any_state() {
    for (const float junk : {NAN, INFINITY, -1e30F, 0.99999994F}) {
      Stepper stepper(random_network());
      std::ranges::fill(stepper.state(), junk);
      QVERIFY(std::ranges::all_of(after(stepper, 100), [](float x) { return std::isfinite(x); }));
      QVERIFY(stepper.state()[0] >= 0 && stepper.state()[0] < 1);
    }
  }

  void it_is_saved_exactly_and_a_damaged_genome_is_refused() {
    const auto load = [&](const Controller& like, const Json& json) {
      return find_family(like.kind())->load(JsonNode::parse(json_text(json), "a.json"), hexapod_);
    };
    for (const ControllerPtr& saved :
         {ControllerPtr(random_circuit({0.1, false})), random_network()}) {
      const ControllerPtr loaded = load(*saved, saved->save());
      QCOMPARE(loaded->equations().table, saved->equations().table);
      QCOMPARE(loaded->equations().sizes, saved->equations().sizes);
    }
    Json circuit = random_circuit()->save();
    circuit["genomes"][0]["air"][1]["stream"] = std::string(165, '0') + "g";
    VERIFY_CONTAINS(test::refusal([&] { load(*random_circuit(), circuit); }), "air[1].stream");
    Json network = random_network()->save();
    network["genomes"][0]["ground"][3] = 11;
    VERIFY_CONTAINS(test::refusal([&] { load(*random_network(), network); }), "ground[3]");
  }

  void the_export_agrees_bit_for_bit() {
    QCOMPARE(test::export_difference(random_circuit()), "");
    QCOMPARE(test::export_difference(random_network()), "");
  }
};

const bool listed = test::list_suite<EvolvedControllerTest>();

}  // namespace gaitsmith

#include "evolved_controller_test.moc"
