#include "tests/support/exported.h"

#include <QProcess>
#include <bit>
#include <cmath>
#include <format>
#include <random>
#include <stdexcept>

#include "core/deploy/exporter.h"

namespace gaitsmith::test {
namespace {

template <class Signal>
std::vector<std::string> names_in(const std::vector<Signal>& signals) {
  std::vector<std::string> names;
  names.reserve(signals.size());
  for (const Signal& signal : signals) names.push_back(signal.name);
  return names;
}

template <class Signal>
std::string difference(const std::vector<Signal>& signals, std::span<const float> exported,
                       std::span<const float> expected) {
  for (std::size_t i = 0; i < signals.size(); ++i) {
    if (std::bit_cast<std::uint32_t>(exported[i]) != std::bit_cast<std::uint32_t>(expected[i])) {
      return std::format("{} is {} in the export and {} in the workbench", signals[i].name,
                         exported[i], expected[i]);
    }
  }
  return {};
}

}  // namespace

std::string run_program(const QString& folder, const QString& program,
                        const QStringList& arguments) {
  QProcess process;
  process.setWorkingDirectory(folder);
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.start(program, arguments);
  const bool finished = process.waitForFinished(240'000);
  std::string printed = process.readAll().toStdString();
  if (!finished || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
    throw std::runtime_error(std::format("{} {} failed: {}", program.toStdString(),
                                         arguments.join(' ').toStdString(),
                                         finished ? printed : process.errorString().toStdString()));
  }
  return printed;
}

QStringList strict_options() {
  return {"-std=c++11", "-Wall", "-Wextra", "-Werror", "-pedantic", "-O2", "-march=native"};
}

Exported::Exported(const ControllerPtr& controller)
    : library_(folder_.filePath("libgait.so")), state_(controller->shape().states.size()) {
  write_export(generate_export(exporter_for("cpp"), {.controller = controller, .name = "tested"}),
               folder().toStdString());
  run_program(folder(), "g++",
              strict_options() << "-shared" << "-fPIC" << "gait.cpp" << "-o" << "libgait.so");
  if (!library_.load()) throw std::runtime_error(library_.errorString().toStdString());
  reset_ = reinterpret_cast<decltype(reset_)>(library_.resolve("gait_reset"));
  step_ = reinterpret_cast<decltype(step_)>(library_.resolve("gait_step"));
  const auto* usual = reinterpret_cast<const float*>(library_.resolve("gait_default_inputs"));
  inputs_.assign(usual, usual + names("input").size());
  outputs_.resize(names("output").size());
  reset();
}

std::vector<std::string> Exported::names(const std::string& list) {
  std::vector<std::string> found;
  const std::string symbol = "gait_" + list + "_names";
  for (const auto* name = reinterpret_cast<const char* const*>(library_.resolve(symbol.c_str()));
       *name != nullptr; ++name) {
    found.emplace_back(*name);
  }
  return found;
}

void Exported::reset() { reset_(state_.data()); }

std::span<const float> Exported::step() {
  step_(state_.data(), inputs_.data(), outputs_.data());
  return outputs_;
}

std::string export_difference(const ControllerPtr& controller, int steps) {
  const Shape& shape = controller->shape();
  Exported exported(controller);
  if (exported.names("input") != names_in(shape.inputs) ||
      exported.names("state") != names_in(shape.states) ||
      exported.names("output") != names_in(shape.outputs)) {
    return "The names differ.";
  }
  Stepper stepper(controller);
  std::seed_seq seed{steps};
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> share(-0.1F, 1.1F);  // sometimes out of range
  for (int step = 0; step < steps; ++step) {
    if (step > steps / 4 && step % 37 == 0) {
      for (std::size_t i = 0; i < shape.inputs.size(); ++i) {
        exported.inputs()[i] = stepper.inputs()[i] =
            std::lerp(shape.inputs[i].minimum, shape.inputs[i].maximum, share(random));
      }
    }
    std::string found = difference(shape.outputs, exported.step(), stepper.step());
    if (found.empty()) found = difference(shape.states, exported.state(), stepper.state());
    if (!found.empty()) return std::format("At step {}, {}.", step, found);
  }
  return {};
}

}  // namespace gaitsmith::test
