#include <QApplication>
#include <QCommandLineParser>

#include "core/base/version.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/theme.h"

int main(int count, char** arguments) {
  const QApplication application(count, arguments);
  QApplication::setOrganizationName("gaitsmith");
  QApplication::setApplicationName("gaitsmith");
  QApplication::setApplicationVersion(gaitsmith::version());

  QCommandLineParser parser;
  parser.setApplicationDescription("Takes a legged robot to a walking controller.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("FILE", "A project to open, or a recording to import.", "[FILE]");
  parser.process(application);
  const QStringList files = parser.positionalArguments();
  if (files.size() > 1) parser.showHelp(2);

  gaitsmith::apply_theme(gaitsmith::chosen_theme());
  gaitsmith::MainWindow window;
  window.show();
  if (!files.isEmpty()) window.open(files.front());
  return QApplication::exec();
}
