#include "tests/support/suite.h"

#include <QFileInfo>
#include <map>

#include "core/base/error.h"

namespace gaitsmith::test {
namespace {

auto& suites() {
  static std::map<QString, std::function<std::unique_ptr<QObject>()>> listed;
  return listed;
}

}  // namespace

bool list_suite(const char* file, std::function<std::unique_ptr<QObject>()> make) {
  return suites().emplace(QFileInfo(file).baseName(), std::move(make)).second;
}

int run_suites(QStringList arguments) {
  const bool named = arguments.size() > 1 && arguments[1].endsWith("_test");
  const QString wanted = named ? arguments.takeAt(1) : QString();
  if (named && !suites().contains(wanted)) {
    qCritical("There is no suite called %s.", qPrintable(wanted));
    return 1;
  }
  int failures = 0;
  for (const auto& [name, make] : suites()) {
    if (!named || name == wanted) failures += QTest::qExec(make().get(), arguments);
  }
  return failures == 0 ? 0 : 1;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

bool near(double actual, double expected, double tolerance, const char* what, const char* file,
          int line) {
  const QString detail =
      QString::asprintf("%.10g is not within %g of %.10g", actual, tolerance, expected);
  return QTest::qVerify(std::abs(actual - expected) <= tolerance, what, qPrintable(detail), file,
                        line);
}

bool contains(const std::string& text, const std::string& part, const char* file, int line) {
  return QTest::qVerify(text.contains(part), ("contains " + part).c_str(), text.c_str(), file,
                        line);
}

}  // namespace gaitsmith::test
