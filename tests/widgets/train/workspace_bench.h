// A workspace at its smallest size, with a hexapod that walks on the tripod gait.
#pragma once

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QTest>
#include <algorithm>

#include "core/controllers/designed_gait.h"
#include "core/robot/robot_file.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/plots/plot_view.h"

namespace gaitsmith::test {

// For work that is done in a second on an idle machine.
inline constexpr int patience = 60'000;  // ms

inline Project tripod_project() {
  Project project{.robot = built_in_robot("hexapod")};
  project.add("tripod", preset_controller(project.robot, "tripod"));
  return project;
}

// Null if the plot has none of that name.
inline const PlotSeries* series_named(const PlotView* view, const QString& name) {
  if (view == nullptr) return nullptr;
  const auto found = std::ranges::find(view->plot().series, name, &PlotSeries::name);
  return found == view->plot().series.end() ? nullptr : &*found;
}

template <class Workspace>
struct WorkspaceBench {
  explicit WorkspaceBench(Project project = tripod_project()) : document(std::move(project)) {
    workspace.resize(850, 260);
    workspace.show();
    QVERIFY(QTest::qWaitForWindowExposed(&workspace));
  }

  // The visible one of that name, or null.
  template <class Widget>
  Widget* find(const QString& name) const {
    for (Widget* widget : workspace.template findChildren<Widget*>(name)) {
      if (widget->isVisible()) return widget;
    }
    return nullptr;
  }
  PlotView* view(int number = 0) const { return find<PlotView>("plot_" + QString::number(number)); }
  QString text(const QString& name) const { return find<QLabel>(name)->text(); }
  void click(const QString& name) {
    QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
  }

  // By the arrow keys.
  void choose(const QString& name, const QString& entry) {
    auto* box = find<QComboBox>(name);
    const int wanted = box->findText(entry, Qt::MatchContains);
    QVERIFY2(wanted >= 0, qPrintable(entry));
    for (int presses = std::abs(wanted - box->currentIndex()); presses > 0; --presses) {
      QTest::keyClick(box, wanted > box->currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }
  }

  void set_parameter(int id, const std::string& name, double value) {
    document.edit("Edit", [&](Project& project) {
      const ControllerPtr controller = project.find(id)->controller;
      Parameters parameters = controller->parameters();
      parameters.set(name, value);
      project.update(id, controller->with(parameters));
    });
  }

  Document document;
  Player player{document};
  Workspace workspace{document, player};
};

}  // namespace gaitsmith::test
