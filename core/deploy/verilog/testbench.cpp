#include "core/deploy/verilog/testbench.h"

#include <algorithm>
#include <format>
#include <random>

#include "core/deploy/source_text.h"
#include "core/deploy/verilog/servo_table.h"
#include "core/deploy/verilog/units.h"

namespace gaitsmith::verilog {
namespace {

using runtime::Circuit;
using runtime::Sequencer;

constexpr int full = Sequencer::full_command;

// What the test bench compares at one step: a circuit's very bits, or a network's angle.
int increment_of(const EvolvedController& controller, const LegUnit& unit, int step) {
  if (const auto* network = controller.as<AnnController>()) {
    const AnnGenome& genome = network->genomes()[unit.design][unit.phase];
    return fixed_angle(signals_of(genome, unit.phase, step).changes[unit.angle]);
  }
  const CircuitUnit& circuit =
      controller.as<EhwController>()->genomes()[unit.design][unit.phase][unit.angle];
  const CircuitSignals signals = signals_of(circuit, unit.phase, step);
  int bits = circuit.prescaler << 8;
  for (int i = 0; i < Circuit::output_gates; ++i) {
    bits |= int{signals.wires[Circuit::wires - Circuit::output_gates + i]} << i;
  }
  return bits;
}

}  // namespace

Testbench::Testbench(const Design& design)
    : design_(design), stepper_(design.controller.shared_from_this()) {
  expect_increments(design.controller);
  restart();
}

void Testbench::walk(int forward, int turn, int frames) {
  stepper_.inputs()[0] = static_cast<float>(forward) / full;
  stepper_.inputs()[1] = static_cast<float>(turn) / full;
  for (int i = 0; i < frames; ++i) frame(std::format("{}, {}", forward, turn));
}

void Testbench::leave_open(int frames) {
  std::ranges::fill(stepper_.inputs(), 0.F);
  for (int i = 0; i < frames; ++i) frame("10'bz, 10'bz");
}

void Testbench::interrupt() {
  script_ += "    reset_in_pulse = 1;\n";
  walk(full, 0, 1);
  restart();
}

void Testbench::load(const LegGenomes<CircuitGenome>& genomes, int extra_bytes) {
  const auto loaded = std::make_shared<EhwController>(design_.controller.plan(), genomes,
                                                      design_.controller.stepping());
  script_ += std::format("    stream = {};\n    length = BYTES + {};\n    load = 1;\n",
                         packed_lines(8, bit_stream(*loaded)), extra_bytes);
  walk(full, 0, 2 * static_cast<int>(genomes.size()));  // time enough at the least clock
  if (extra_bytes == 0) expect_increments(*loaded);
  script_ += "    end_load_in_pulse = 1;\n";
  walk(full, 0, 1);
  if (extra_bytes != 0) return;
  Stepper next(loaded);
  std::ranges::copy((loaded_ ? *loaded_ : stepper_).state(), next.state().begin());
  loaded_ = std::move(next);
}

std::string Testbench::text() const {
  const LegPlan& plan = design_.controller.plan();
  Values values = shared_values(design_);
  values["test_clock"] = std::to_string(std::max(50'000, least_clock(plan)));
  values["answers"] = std::to_string(units_of(plan).size() * runtime::phase_steps);
  values["script"] = script_;
  return fill_template("verilog/testbench.v.mustache", values);
}

std::string Testbench::pose(std::span<const float> angles) const {
  std::vector<int> fields(angles.size());
  std::ranges::transform(
      design_.controller.plan().outputs, angles, fields.begin(),
      [](const Output& joint, float angle) { return fixed_angle(from_centre(joint, angle)); });
  return packed(angle_bits, fields);
}

void Testbench::expect_increments(const EvolvedController& controller) {
  for (const LegUnit& unit : units_of(controller.plan())) {
    std::array<int, runtime::phase_steps> fields{};
    for (int i = 0; i < runtime::phase_steps; ++i) fields[i] = increment_of(controller, unit, i);
    script_ += std::format("    increments[{}] = {};\n", unit.number(), packed(angle_bits, fields));
  }
}

void Testbench::restart() {
  stepper_ = Stepper(stepper_.controller());
  if (loaded_) loaded_ = Stepper(loaded_->controller());
  script_ += "    restart(" + pose(stepper_.outputs()) + ");\n";
}

void Testbench::frame(const std::string& commands) {
  std::span<const float> angles = stepper_.step();
  if (loaded_) {
    // A stream does not change the hardware's pace, so the new circuit is put where the exported
    // one's sequencer is, and told to stay there.
    std::ranges::copy(stepper_.state().first(Sequencer::states), loaded_->state().begin());
    std::ranges::fill(loaded_->inputs(), 0.F);
    angles = loaded_->step();
  }
  script_ += "    frame(" + commands + ", " + pose(angles) + ");\n";
}

LegGenomes<CircuitGenome> random_circuits(const LegPlan& plan, unsigned seed) {
  std::mt19937 random(seed);
  LegGenomes<CircuitGenome> genomes(plan.designs.size());
  for (const LegUnit& unit : units_of(plan)) {
    CircuitUnit& circuit = genomes[unit.design][unit.phase][unit.angle];
    for (std::uint8_t& byte : circuit.stream) byte = random() % 256;
    circuit.prescaler = random() % 16;
  }
  return genomes;
}

std::string testbench_text(const Design& design) {
  // Frames in a tenth of a cycle. A very slow walk is cut short, to keep the run to seconds.
  const int tenth = std::min(Sequencer::per_cycle / design.controller.pace() / 10 + 1, 20);
  Testbench bench(design);
  bench.walk(full, 0, 10 * tenth);
  bench.walk(0, full, 3 * tenth);
  bench.walk(0, 0, 2);
  bench.walk(-2 * full, 0, 5 * tenth);
  bench.walk(200, -170, 7 * tenth);
  bench.walk(77, 0, 3);
  if (design.reconfigurable) {
    const auto other = random_circuits(design.controller.plan(), 1);
    bench.load(other, -1);
    bench.load(other);
    bench.walk(full, 0, 2 * tenth);
    bench.load(design.controller.as<EhwController>()->genomes());
    bench.walk(full, 0, 3);
  }
  bench.interrupt();
  bench.leave_open(3);
  bench.walk(0, -full, tenth);  // after a reset, even the slowest walk turns at once
  return bench.text();
}

}  // namespace gaitsmith::verilog
