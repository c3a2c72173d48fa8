// A controller whose cycle, multipliers and recovery are known in closed form.
#pragma once

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/controllers/capabilities.h"
#include "core/controllers/controller.h"

namespace gaitsmith::test {

// Uncoupled Hopf oscillators, stepped by their exact solution. Each turns at a constant rate, and
// its radius obeys r' = pull * r * (drive - r^2). The outputs are x and y of each, then a constant.
class Clocks : public Controller, public VectorField {
 public:
  struct Settings {
    double period = 0.937;
    double stated_period = 1;
    double pull = 1;
    int count = 1;
  };

  explicit Clocks(const Settings& settings)
      : Controller(shape_for(settings), equations_for(settings)), settings_(settings) {}

  std::string kind() const override { return "clocks"; }
  double period() const override { return settings_.stated_period; }
  Json save() const override { return {}; }

  int dimension() const override { return 2 * settings_.count; }
  bool switches_at_zero(int /*state*/) const override { return false; }
  double least_start(int /*state*/) const override { return -1; }
  void rates(std::span<const double> state, std::span<const double> inputs,
             std::span<double> result) const override {
    const double omega = 2 * pi / settings_.period;
    for (int i = 0; i < dimension(); i += 2) {
      const double x = state[i];
      const double y = state[i + 1];
      const double growth = settings_.pull * (inputs[0] - x * x - y * y);
      result[i] = growth * x - omega * y;
      result[i + 1] = growth * y + omega * x;
    }
  }

 private:
  static constexpr double step = 0.01;

  static Shape shape_for(const Settings& settings) {
    Shape shape{.inputs = {{.name = "drive", .minimum = -1, .maximum = 4, .usual = 1}},
                .step = step};
    for (int i = 0; i < 2 * settings.count; ++i) {
      const std::string name = (i % 2 == 0 ? "x" : "y") + std::to_string(i / 2);
      shape.outputs.push_back({.name = name, .minimum = -10, .maximum = 10});
      shape.states.push_back({.name = "s" + name, .start = i % 2 == 0 ? 1.F : 0.F, .output = name});
    }
    shape.outputs.push_back({.name = "still", .minimum = -10, .maximum = 10});
    return shape;
  }

  static Equations equations_for(const Settings& settings) {
    return {.step = [settings](const float*, float* state, const float* inputs, float* outputs,
                               float*) {
      const double drive = inputs[0];
      const double decay = std::exp(-2 * settings.pull * drive * step);
      for (int i = 0; i < 2 * settings.count; i += 2) {
        const double square = 1.0 * state[i] * state[i] + 1.0 * state[i + 1] * state[i + 1];
        const double radius = std::sqrt(drive * square / (square + (drive - square) * decay));
        const double angle =
            std::atan2(1.0 * state[i + 1], 1.0 * state[i]) + 2 * pi * step / settings.period;
        outputs[i] = state[i] = static_cast<float>(radius * std::cos(angle));
        outputs[i + 1] = state[i + 1] = static_cast<float>(radius * std::sin(angle));
      }
      outputs[2 * settings.count] = 0.25F;
    }};
  }

  Settings settings_;
};

inline ControllerPtr clocks(const Clocks::Settings& settings = {}) {
  return std::make_shared<Clocks>(settings);
}

}  // namespace gaitsmith::test
