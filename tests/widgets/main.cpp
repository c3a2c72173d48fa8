#include <QApplication>
#include <QStandardPaths>

#include "tests/support/suite.h"

int main(int count, char** arguments) {
  QStandardPaths::setTestModeEnabled(true);
  const QApplication application(count, arguments);
  return gaitsmith::test::run_suites(QApplication::arguments());
}
