#include <QCoreApplication>

#include "tests/support/suite.h"

int main(int count, char** arguments) {
  const QCoreApplication application(count, arguments);
  return gaitsmith::test::run_suites(QCoreApplication::arguments());
}
