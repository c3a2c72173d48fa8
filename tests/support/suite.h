// Lets many Qt Test classes share one executable. Each *_test.cpp holds one class and lists it:
//
//   const bool listed = test::list_suite<GaitTest>();
//
// `core_tests gait_test [Qt Test's options]` then runs that file's class.
#pragma once

#include <QTest>
#include <cmath>
#include <functional>
#include <memory>
#include <source_location>
#include <string>

namespace gaitsmith::test {

bool list_suite(const char* file, std::function<std::unique_ptr<QObject>()> make);

template <class Suite>
bool list_suite(std::source_location where = std::source_location::current()) {
  return list_suite(where.file_name(), [] { return std::make_unique<Suite>(); });
}

// Runs the suite named by the first argument, or all of them. Returns the exit status.
int run_suites(QStringList arguments);

// The message of the Error that `action` throws; empty if it throws none.
std::string refusal(const std::function<void()>& action);

bool near(double actual, double expected, double tolerance, const char* what, const char* file,
          int line);
bool contains(const std::string& text, const std::string& part, const char* file, int line);

}  // namespace gaitsmith::test

#define VERIFY_NEAR(actual, expected, tolerance) \
  if (!gaitsmith::test::near(actual, expected, tolerance, #actual, __FILE__, __LINE__)) return

#define VERIFY_CONTAINS(text, part) \
  if (!gaitsmith::test::contains(text, part, __FILE__, __LINE__)) return
