// Exports a controller as C++, compiles it as a user would, and runs it.
//
//   QCOMPARE(test::export_difference(controller), "");
#pragma once

#include <QLibrary>
#include <QTemporaryDir>
#include <span>
#include <string>
#include <vector>

#include "core/controllers/controller.h"

namespace gaitsmith::test {

// Runs a program in a folder and returns all that it printed. Throws std::runtime_error, with that
// text, if it fails.
std::string run_program(const QString& folder, const QString& program,
                        const QStringList& arguments);

// g++'s options for an export: strict C++11, -O2 and every instruction of this processor.
QStringList strict_options();

// A compiled export, loaded into this process, with the calls of a Stepper. Compiling takes about
// half a second. Throws std::runtime_error, with the compiler's words, if it does not build.
class Exported {
 public:
  explicit Exported(const ControllerPtr& controller);

  QString folder() const { return folder_.path(); }
  std::span<float> inputs() { return inputs_; }
  std::span<float> state() { return state_; }
  // `list` is "input", "state" or "output".
  std::vector<std::string> names(const std::string& list);

  void reset();
  std::span<const float> step();

 private:
  QTemporaryDir folder_;
  QLibrary library_;
  void (*reset_)(float*) = nullptr;
  void (*step_)(float*, const float*, float*) = nullptr;
  std::vector<float> inputs_, state_, outputs_;
};

// Steps the export beside a Stepper, first under the default inputs and then under changing ones.
// Empty if every name, output and state agrees bit for bit; otherwise the first difference.
std::string export_difference(const ControllerPtr& controller, int steps = 2000);

}  // namespace gaitsmith::test
