// A test bench whose expected values come from a Stepper.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/controllers/evolved/ehw_controller.h"
#include "core/deploy/verilog/design.h"

namespace gaitsmith::verilog {

// Writes a test bench's script, frame by frame. It begins with a reset.
class Testbench {
 public:
  explicit Testbench(const Design& design);

  // The commands are the ports' values: 256 is full, and more counts as full.
  void walk(int forward, int turn, int frames);
  // Leaves the commands unconnected.
  void leave_open(int frames);
  // Resets in the middle of a frame's pulses.
  void interrupt();
  // Sends a stream to the virtual FPGA while it walks. With bytes missing or extra, the design
  // must refuse it.
  void load(const LegGenomes<CircuitGenome>& genomes, int extra_bytes = 0);

  std::string text() const;

 private:
  std::string pose(std::span<const float> angles) const;
  void expect_increments(const EvolvedController& controller);
  void restart();
  void frame(const std::string& commands);

  Design design_;
  Stepper stepper_;
  std::optional<Stepper> loaded_;  // of the last stream that the virtual FPGA took
  std::string script_;
};

// Circuits of random bits.
LegGenomes<CircuitGenome> random_circuits(const LegPlan& plan, unsigned seed);

// The one that an export holds: it walks every way, stands, resets, and loads streams.
std::string testbench_text(const Design& design);

}  // namespace gaitsmith::verilog
