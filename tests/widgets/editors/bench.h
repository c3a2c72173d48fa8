// One panel in a window of its own, over a project with a robot's first preset.
#pragma once

#include <QBoxLayout>
#include <QLineEdit>
#include <QUndoStack>

#include "core/controllers/designed_gait.h"
#include "core/controllers/recorded_gait.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "tests/widgets/shell/user.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"

namespace gaitsmith::test {

inline Project preset_project(const RobotPtr& robot) {
  Project project{robot};
  project.add("gait", preset_controller(robot, pattern_names(*robot).front()));
  return project;
}

// The player starts paused.
template <class Panel>
struct Bench {
  explicit Bench(QSize size, const std::string& robot = "hexapod")
      : document(preset_project(built_in_robot(robot))) {
    player.set_playing(false);
    auto* column = new QVBoxLayout(&window);
    column->addWidget(panel, 1);
    column->addWidget(field);
    window.resize(size);
    show(window);
  }

  const Gait& gait() const {
    return document.project().at("gait").controller->template as<DesignedGait>()->gait();
  }

  void change(const std::string& parameter, double value) {
    document.edit("Change", [&](Project& project) {
      const Item& item = project.at("gait");
      Parameters parameters = item.controller->parameters();
      parameters.set(parameter, value);
      project.update(item.id, item.controller->with(parameters));
    });
  }

  void select_unbound_recording() {
    const Cycle cycle{1, {{"wing", {0, 0.1F, 0.2F, 0.3F, 0.4F, 0.3F, 0.2F, 0.1F}}}};
    document.edit("Import", [&](Project& project) {
      project.add("<b>fly", std::make_shared<RecordedGait>(project.robot, cycle));
    });
    document.select(document.project().at("<b>fly").id);
  }

  // These go through the window to whatever has the focus, as real keys do.
  void key(QTest::KeyAction action, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyEvent(action, window.windowHandle(), key, modifiers);
  }
  void type(Qt::Key which, Qt::KeyboardModifiers modifiers = {}) {
    key(QTest::Click, which, modifiers);
  }

  Document document;
  Player player{document};
  QWidget window;
  Panel* panel = new Panel(document, player, &window);
  QLineEdit* field = new QLineEdit;
};

}  // namespace gaitsmith::test
