// Simulated seconds for each second of CPU time, with a network in the loop at 240 Hz.
#include <format>
#include <random>

#include <benchmark/benchmark.h>

#include "core/controllers/sine_net.h"
#include "core/robot/robot_file.h"
#include "core/simulation/rollout.h"

namespace gaitsmith {
namespace {

// Drawn as the PyBullet baseline draws its own: 8 neurons at 1.5 Hz.
ControllerPtr random_sine_net(const Robot& robot, std::mt19937& random) {
  const auto normal = [&](std::size_t count, double deviation) {
    std::vector<double> values(count);
    for (double& value : values) value = std::normal_distribution(0.0, deviation)(random);
    return values;
  };
  SineWeights weights{.outputs = joint_outputs(robot), .frequency = 1.5};
  weights.bias.assign_range(robot.standing_angles());
  for (int neuron = 0; neuron < 8; ++neuron) {
    weights.neurons.push_back({.phase = std::uniform_real_distribution(0.0, 2 * pi)(random),
                               .sensing = normal(4, 0.05),
                               .readout = normal(weights.outputs.size(), 0.08)});
  }
  return std::make_shared<SineNet>(std::move(weights));
}

// A rollout ends at a fall, so only the time before that counts.
void rollout(benchmark::State& state, const char* name, Terrain::Kind ground) {
  const RobotPtr robot = built_in_robot(name);
  Rollout simulator(robot);
  std::mt19937 random(std::mt19937::default_seed + static_cast<unsigned>(state.thread_index()));
  // The highest bumps of a standard trial, under the feet from the start.
  Conditions conditions{.terrain = {.kind = ground, .height = 0.02}, .start = 1};
  double simulated = 0;
  while (state.KeepRunning()) {
    ++conditions.terrain.seed;
    simulated += simulator.run(random_sine_net(*robot, random), conditions).upright_seconds;
  }
  state.counters["simulated_per_cpu_second"] = {simulated, benchmark::Counter::kIsRate};
}

const bool listed = [] {
  for (const char* robot : {"hexapod", "quadruped"}) {
    for (const auto& [name, ground] :
         {std::pair("flat", Terrain::Kind::flat), std::pair("bumps", Terrain::Kind::bumps)}) {
      benchmark::RegisterBenchmark(std::format("rollout/{}/{}", robot, name).c_str(), rollout,
                                   robot, ground)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace gaitsmith
