#include <QFileInfo>
#include <QTemporaryDir>
#include <algorithm>
#include <format>
#include <random>
#include <sstream>

#include "core/base/files.h"
#include "core/controllers/designed_gait.h"
#include "core/deploy/verilog/testbench.h"
#include "core/deploy/verilog/units.h"
#include "core/deploy/verilog/verilog_exporter.h"
#include "core/robot/robot_file.h"
#include "core/training/evolved/evolved_trainers.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

using EvolvedPtr = std::shared_ptr<const EvolvedController>;

bool full_run() { return qEnvironmentVariableIsSet("GAITSMITH_FULL"); }

LegPlan hexapod() { return plan_legs(*built_in_robot("hexapod")); }

// Its front and hind legs are mounted at 30 degrees, so it has three designs of leg.
LegPlan splayed() {
  Robot robot = *built_in_robot("hexapod");
  for (int i = 0; i < std::ssize(robot.legs); ++i) {
    const double side = robot.legs[i].is_left() ? 1 : -1;
    robot.legs[i].joints[0].origin.rotation[2] += side * (robot.row_of(i) - 1) * 30 * degree;
  }
  return plan_legs(robot);
}

EvolvedPtr evolved(const Trainer& trainer) {
  return std::dynamic_pointer_cast<const EvolvedController>(
      train(trainer, {.robot = built_in_robot("hexapod"), .options = trainer.options}).controller);
}

EvolvedPtr random_circuit(const LegPlan& plan, unsigned seed, Stepping stepping = {}) {
  return std::make_shared<EhwController>(plan, verilog::random_circuits(plan, seed), stepping);
}

// With `extreme`, every weight is -1 or 1, which gives the largest sums and errors.
EvolvedPtr random_network(const LegPlan& plan, unsigned seed, bool extreme = false) {
  std::mt19937 random(seed);
  LegGenomes<AnnGenome> genomes(plan.designs.size());
  for (auto& pair : genomes) {
    for (AnnGenome& genome : pair) {
      for (std::int8_t& gene : genome) gene = (extreme ? random() % 2 * 20 : random() % 21) - 10;
    }
  }
  return std::make_shared<AnnController>(plan, genomes);
}

// An export in a folder of its own.
class Folder {
 public:
  explicit Folder(const ControllerPtr& controller, const std::string& name = "tested",
                  const std::string& prefix = "gait") {
    write_export(generate_export(verilog_exporter(),
                                 {.controller = controller, .name = name, .prefix = prefix}),
                 folder_.path().toStdString());
  }

  std::string read(const std::string& file) const { return read_text(path(file), 1 << 24); }
  void write(const std::string& file, const std::string& text) const {
    write_file(path(file), text);
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read(file);
    write(file, text.replace(text.find(from), from.size(), to));  // throws if it is not there
  }

  std::string run(const QString& program, const QStringList& arguments) const {
    return test::run_program(folder_.path(), program, arguments);
  }

  // All that Icarus Verilog prints for a design and its test bench.
  std::string simulate(const QString& design = "gait", QStringList options = {}) const {
    const std::string printed =
        run("iverilog", options << "-o" << "t" << design + ".v" << design + "_tb.v");
    return printed + run("vvp", {"t"});
  }

  std::string lint(const QString& design = "gait") const {
    return run("verilator", {"--lint-only", "-Wall", design + ".v"});
  }

 private:
  std::string path(const std::string& file) const {
    return folder_.path().toStdString() + '/' + file;
  }

  QTemporaryDir folder_;
};

constexpr const char* virtual_fpga = "reconfigurable/gait_vfpga";

// Runs a script of the test's own, in place of the exported test bench.
template <class Script>
std::string simulate(const EvolvedPtr& controller, bool reconfigurable, Script script,
                     const QStringList& options = {}) {
  const Folder folder(controller);
  const std::string design = reconfigurable ? virtual_fpga : "gait";
  verilog::Testbench bench(
      {*controller, "tested", reconfigurable ? "gait_vfpga" : "gait", reconfigurable});
  script(bench);
  folder.write(design + "_tb.v", bench.text());
  return folder.simulate(QString::fromStdString(design), options);
}

void short_walk(verilog::Testbench& bench) { bench.walk(256, 0, 45); }

// Prints the times of pin 0's edges in clocks, and knows nothing of the design but its ports.
std::string probe(int clock, const std::string& ports, const std::string& script) {
  return std::format(R"(module probe;
  reg clk = 0, rst = 0;
  wire [17:0] pwm;
  gait #(.CLOCK_HZ({})) dut(.clk(clk), .pwm(pwm){});
  always #1 clk = !clk;
  always @(pwm[0]) if ($time > 0) $display("%0d", $time / 2);
  initial begin {} $finish; end
endmodule
)",
                     clock, ports, script);
}

std::vector<int> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<int>(stream), {}};
}

}  // namespace

class VerilogTest : public QObject {
  Q_OBJECT

  EvolvedPtr circuit_ = nullptr;
  EvolvedPtr network_ = nullptr;

 private Q_SLOTS:
  void initTestCase() {
    circuit_ = evolved(ehw_trainer());
    network_ = evolved(ann_trainer());
  }

  void an_evolved_circuit_passes_its_test_bench_and_the_linter_in_both_forms() {
    const Folder folder(circuit_);
    for (const char* design : {"gait", virtual_fpga}) {
      QCOMPARE(folder.lint(design), "");
      QCOMPARE(folder.simulate(design), "PASS\n");
    }
  }

  void an_evolved_network_passes_its_test_bench_and_the_linter() {
    const Folder folder(network_);
    QCOMPARE(folder.lint(), "");
    QCOMPARE(folder.simulate(), "PASS\n");
  }

  void random_circuits_are_bit_exact_as_fixed_logic() {
    for (unsigned seed = 0; seed < (full_run() ? 40U : 2U); ++seed) {
      const auto circuit = random_circuit(splayed(), seed, {.interpolate = seed % 2 == 0});
      QCOMPARE(circuit->plan().designs.size(), 3);
      QCOMPARE(simulate(circuit, false, short_walk), "PASS\n");
    }
  }

  void random_streams_are_bit_exact_when_loaded_and_a_wrong_length_is_refused() {
    const LegPlan plan = splayed();
    const auto script = [&](verilog::Testbench& bench) {
      bench.walk(256, 0, 1);
      for (unsigned seed = 0; seed < (full_run() ? 100U : 3U); ++seed) {
        bench.load(verilog::random_circuits(plan, 100 + seed), seed == 1 ? 1 : 0);
        bench.walk(256, 0, 1);
      }
    };
    QCOMPARE(simulate(random_circuit(plan, 7), true, script), "PASS\n");
  }

  void the_stream_file_holds_each_unit_and_then_its_prescaler() {
    std::istringstream file(Folder(circuit_).read(std::string(virtual_fpga) + ".hex"));
    file >> std::hex;
    const std::vector<int> bytes{std::istream_iterator<int>(file), {}};
    QCOMPARE(bytes.size(), 6 * 84);
    const CircuitUnit& femur_in_air = circuit_->as<EhwController>()->genomes()[0][1][1];
    QVERIFY(std::ranges::equal(std::span(bytes).subspan(4 * 84, 83), femur_in_air.stream));
    QCOMPARE(bytes[5 * 84 - 1], femur_in_air.prescaler);
  }

  void random_networks_are_within_a_twentieth_of_a_degree() {
    for (unsigned seed = 0; seed < (full_run() ? 40U : 2U); ++seed) {
      const auto network =
          random_network(seed % 4 == 0 ? splayed() : hexapod(), seed, seed % 2 == 1);
      QCOMPARE(simulate(network, false, short_walk), "PASS\n");
    }
  }

  void the_sequencer_follows_any_commands() {
    const auto script = [](verilog::Testbench& bench) {
      std::seed_seq seed{1};
      std::mt19937 random(seed);
      const auto command = [&] {
        return random() % 4 == 0 ? 0 : static_cast<int>(random() % 640) - 320;
      };
      bench.walk(-512, 511, 2);
      for (int i = 0; i < (full_run() ? 400 : 16); ++i) {
        const int forward = command();
        const int turn = command();
        bench.walk(forward, turn, 1 + static_cast<int>(random() % 20));
      }
    };
    QCOMPARE(simulate(circuit_, false, script), "PASS\n");
  }

  void pulses_are_right_at_any_clock() {
    std::vector<int> clocks{verilog::least_clock(hexapod()), 1'000'000, 333'333};
    if (full_run()) clocks.insert(clocks.end(), {12'000'000, 27'000'000, 50'000'000});
    for (const int clock : clocks) {
      const auto script = [](verilog::Testbench& bench) { bench.walk(256, 0, 3); };
      QCOMPARE(simulate(circuit_, false, script, {QString("-Pgait_tb.CLOCK_HZ=%1").arg(clock)}),
               "PASS\n");
    }
  }

  void a_clock_that_is_too_slow_stops_the_tools() {
    std::string printed;
    try {
      Folder(circuit_).simulate("gait", {"-Pgait_tb.CLOCK_HZ=20000"});
    } catch (const std::runtime_error& failure) {
      printed = failure.what();
    }
    VERIFY_CONTAINS(printed, "CLOCK_HZ_must_be_from_40000");
  }

  void twelve_legs_are_worked_out_in_time_at_the_least_clock() {
    Robot robot = *built_in_robot("hexapod");
    for (Leg leg : built_in_robot("hexapod")->legs) {
      leg.joints[0].origin.position[0] -= 0.36;
      robot.legs.push_back(leg);
    }
    const auto script = [](verilog::Testbench& bench) { bench.walk(0, 256, 15); };
    QCOMPARE(simulate(random_circuit(plan_legs(robot), 1), false, script), "PASS\n");
  }

  void with_nothing_connected_a_centred_joint_gets_1500_us_every_20_ms() {
    const Folder folder(circuit_);  // the hip rests in the middle of its range
    folder.write("gait_tb.v", probe(100'000, "", "#9000;"));
    const std::vector<int> edges = numbers_in(folder.simulate());
    QCOMPARE(edges.size(), 4);
    QCOMPARE(edges[1] - edges[0], 150);
    QCOMPARE(edges[2] - edges[0], 2000);
    QCOMPARE(edges[3] - edges[2], 150);
  }

  void a_reset_at_any_moment_leaves_every_pulse_whole() {
    const Folder folder(circuit_);
    folder.write("gait_tb.v",
                 probe(50'000, ", .rst(rst)",
                       "for (integer i = 0; i < 30; i++) begin @(posedge pwm[0]) #(i * i * 3 + 1) "
                       "rst = 1; #(2 + i % 3 * 200) rst = 0; end #1000;"));
    const std::vector<int> edges = numbers_in(folder.simulate("gait", {"-g2012"}));
    QVERIFY(edges.size() >= 60);
    for (std::size_t i = 0; i + 2 < edges.size(); i += 2) {
      QCOMPARE(edges[i + 1] - edges[i], 75);
      QVERIFY(edges[i + 2] - edges[i] >= 1000);
    }
  }

  void an_edited_servo_table_shifts_reverses_and_stops_the_pulses() {
    const Folder folder(circuit_);
    verilog::Testbench bench({*circuit_, "tested", "gait"});
    short_walk(bench);
    folder.write("gait_tb.v", bench.text());
    for (const char* row : {"servo(1420, -1800, 1350, 1500)", "servo(2450, 2000, 100, 3000)",
                            "servo(550, -2000, 0, 2500)", "servo(550, 2000, -5, 2500)"}) {
      for (const char* file : {"gait.v", "gait_tb.v"}) {
        folder.edit(file, "servo(1500, 2000, 500, 2500)", row);
      }
    }
    QCOMPARE(folder.simulate(), "PASS\n");
  }

  void a_broken_design_fails_its_test_bench() {
    struct Fault {
      EvolvedPtr controller;
      std::string design, from, to;
    };
    std::vector<Fault> faults{{circuit_, "gait", "u0_g32 = ", "u0_g32 = 1'b1 ^ "},
                              {circuit_, "gait", "servo(1500,", "servo(1540,"},
                              {circuit_, "gait", "(CLOCK_HZ + 25) / 50", "(CLOCK_HZ + 25) / 51"},
                              {circuit_, "gait", "pwm <= {JOINTS{1'b1}}", "pwm <= 1"},
                              {circuit_, "gait", "pwm <= {JOINTS{1'b1}}", "pwm <= 0"},
                              {circuit_, "gait", "angle <= angle - femur", "angle <= 24'bx"},
                              {circuit_, virtual_fpga, "results[8] = A & B", "results[8] = A | B"},
                              {network_, "gait", "PHASE = 294912", "PHASE = 262144"}};
    if (full_run()) {
      LegPlan plan = circuit_->plan();
      plan.outputs[0].maximum = 0.1F;  // the hip swings 20 degrees, and so meets this stop
      const auto cramped =
          std::make_shared<EhwController>(plan, circuit_->as<EhwController>()->genomes());
      QCOMPARE(Folder(cramped).simulate(), "PASS\n");
      faults.insert(faults.end(),
                    {{circuit_, "gait", "turning && right", "turning && !right"},
                     {circuit_, "gait", "balance + turns >= walks", "1"},
                     {circuit_, "gait", "INTERPOLATE = 1", "INTERPOLATE = 0"},
                     {circuit_, "gait", "if (pulsing) begin", "if (pulsing && !reset) begin"},
                     {circuit_, "gait", "? READY : START", "? START : START"},
                     {cramped, "gait", "if (angle > high)", "if (0)"},
                     {circuit_, virtual_fpga, "move > most", "0"},
                     {circuit_, virtual_fpga, "bank <= !bank", "bank <= bank"},
                     {circuit_, virtual_fpga, "received == BYTES[BITS-1:0]", "received != 0"}});
    }
    for (const Fault& fault : faults) {
      const Folder folder(fault.controller);
      folder.edit(fault.design + ".v", fault.from, fault.to);
      const std::string printed = folder.simulate(QString::fromStdString(fault.design));
      QVERIFY2(printed.starts_with("FAIL") && !printed.contains("PASS"), fault.to.c_str());
    }
  }

  void names_stay_text_and_the_prefix_names_modules_and_files() {
    const std::string name = "*/ `define x\nendmodule \"\\ {{top}} \xc3\xa9\\";
    LegPlan plan = splayed();
    plan.outputs[0].name = plan.legs[0].name = name;
    const Folder folder(random_circuit(plan, 1), name, "Front_2");
    QCOMPARE(folder.lint("Front_2"), "");
    QCOMPARE(folder.run("iverilog", {"-Wall", "-o", "t", "Front_2.v", "Front_2_tb.v",
                                     "reconfigurable/Front_2_vfpga.v"}),
             "");
    for (const char* taken : {"class", "clk"}) {
      VERIFY_CONTAINS(test::refusal([&] { Folder(circuit_, "a", taken).lint(); }), "already uses");
    }
  }

  void other_families_and_joints_past_a_servos_reach_are_refused() {
    const ControllerPtr gait = preset_controller(built_in_robot("hexapod"), "tripod");
    VERIFY_CONTAINS(verilog_exporter().obstacle(*gait), "floating point");
    LegPlan plan = hexapod();
    plan.outputs[4].maximum = 5;
    VERIFY_CONTAINS(verilog_exporter().obstacle(*random_circuit(plan, 1)), plan.outputs[4].name);
  }

  void yosys_synthesises_every_form_to_a_netlist_that_sends_the_same_pulses() {
    if (!full_run()) QSKIP("Runs in ./run full");
    for (const auto& [controller, design] :
         {std::pair(circuit_, "gait"), {circuit_, virtual_fpga}, {network_, "gait"}}) {
      const Folder folder(controller);
      const QString top = QFileInfo(design).fileName();
      const auto yosys = [&](const QString& script) {
        return folder.run("yosys",
                          {"-q", "-p", QString("read_verilog %1.v; ").arg(design) + script});
      };
      QCOMPARE(yosys("synth_ice40 -top " + top + "; check -assert"), "");
      QCOMPARE(yosys(QString("chparam -set CLOCK_HZ 50000 %1; synth -flatten -top %1; rename -top "
                             "netlist; check -assert; write_verilog -noattr both_tb.v")
                         .arg(top)),
               "");
      folder.write("both.v",
                   folder.read(std::string(design) + ".v") +
                       std::format(R"(
module both;
  reg clk = 0;
  wire [17:0] a, b;
  {0} #(.CLOCK_HZ(50000)) source(.clk(clk), .rst(1'b0), .forward(10'd200), .turn(-10'd90), .pwm(a){1});
  netlist gates(.clk(clk), .rst(1'b0), .forward(10'd200), .turn(-10'd90), .pwm(b){1});
  always #1 clk = !clk;
  always @(negedge clk) if (a !== b) $display("differs");
  initial begin repeat (50) @(negedge a[0]); $display("done"); $finish; end
endmodule
)",
                                   top.toStdString(), top == "gait" ? "" : ", .load(1'b0)"));
      QCOMPARE(folder.simulate("both"), "done\n");
    }
  }
};

const bool listed = test::list_suite<VerilogTest>();

}  // namespace gaitsmith

#include "verilog_test.moc"
