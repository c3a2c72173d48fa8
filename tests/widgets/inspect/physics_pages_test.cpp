#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTableWidget>
#include <numeric>

#include "core/base/files.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/user.h"
#include "tests/widgets/train/workspace_bench.h"
#include "widgets/inspect/inspect_workspace.h"

namespace gaitsmith {
namespace {

using test::patience;
using test::series_named;

struct PagesBench : test::WorkspaceBench<InspectWorkspace> {
  using WorkspaceBench::WorkspaceBench;

  void open(const QString& page) {
    workspace.setCurrentWidget(workspace.findChild<QWidget*>(page + "_page"));
  }

  // Of the comparison; empty if there is no such cell.
  QString cell(const QString& measure, int column) const {
    const auto* table = find<QTableWidget>("compare_table");
    for (int row = 0; table != nullptr && row < table->rowCount(); ++row) {
      const bool there = table->verticalHeaderItem(row)->text() == measure;
      if (there && column < table->columnCount()) return table->item(row, column)->text();
    }
    return {};
  }
};

}  // namespace

class PhysicsPagesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void the_plotted_forces_carry_the_robots_weight() {
    PagesBench bench;
    bench.open("forces");
    QTRY_VERIFY(bench.view()->plot().hint.contains("need physics"));
    bench.click("turn_physics_on");
    bench.player.step(400);
    QTRY_VERIFY(series_named(bench.view(1), "LF") != nullptr &&
                series_named(bench.view(1), "LF")->x.back() > 7);
    double force = 0;
    for (const PlotSeries& foot : bench.view(1)->plot().series) {
      force += std::reduce(foot.y.begin(), foot.y.end()) / static_cast<double>(foot.y.size());
    }
    VERIFY_NEAR(force / (9.81 * bench.player.robot()->mass()), 1, 0.1);
    bench.choose("forces_leg", "RR");
    QTRY_VERIFY(series_named(bench.view(0), "RR femur") != nullptr);
    QVERIFY(series_named(bench.view(2), "Pitch") != nullptr);
  }

  void ticked_gaits_are_compared_in_the_present_world_and_saved() {
    Project project = test::tripod_project();
    project.add("=wave", preset_controller(project.robot, "wave"));
    PagesBench bench(project);
    bench.open("compare");
    QTRY_VERIFY_WITH_TIMEOUT(!bench.cell("Speed", 1).isEmpty(), patience);
    const Parameters tripod = project.items[0].controller->parameters();
    const double speed = tripod["stride"] / tripod["period"];
    VERIFY_NEAR(bench.cell("Speed", 0).section(' ', 0, 0).toDouble(), speed, 0.15 * speed);
    QVERIFY(bench.cell("Cost of transport", 0).isEmpty());
    QVERIFY(series_named(bench.view(), "=wave") != nullptr);

    bench.player.set_world({.physics = true});
    QTRY_VERIFY_WITH_TIMEOUT(bench.cell("Cost of transport", 1).toDouble() > 0, patience);
    const QTemporaryDir folder;
    bench.click("compare_save");
    auto* dialog = bench.workspace.findChild<QFileDialog*>();
    test::part<QLineEdit>(*dialog, "fileNameEdit").setText(folder.filePath("table.csv"));
    static_cast<QDialog*>(dialog)->accept();
    VERIFY_CONTAINS(read_text(folder.filePath("table.csv").toStdString(), 100'000), "'=wave");

    auto* items = bench.find<QListWidget>("compare_items");
    const QRect first = items->visualItemRect(items->item(0));
    QTest::mouseClick(items->viewport(), Qt::LeftButton, {}, {first.x() + 9, first.center().y()});
    QTRY_VERIFY_WITH_TIMEOUT(series_named(bench.view(), "tripod") == nullptr, patience);
    bench.choose("compare_view", "Height");
    QCOMPARE(bench.view(2)->plot().y.label, "Pitch");
  }

  void robustness_shows_a_first_look_and_goes_on() {
    PagesBench bench;
    bench.player.set_playing(false);
    bench.open("robustness");
    QTRY_VERIFY_WITH_TIMEOUT(series_named(bench.view(1), "Upright") != nullptr, patience);
    QCOMPARE(bench.view(0)->plot().x.unit, Unit::metre);
    QCOMPARE(bench.view(1)->plot().x.unit, Unit::newton);
    // A hexapod always has three feet down, so nothing tips it while it is not pushed.
    QCOMPARE(series_named(bench.view(1), "Upright")->y.front(), 1);
    QTRY_VERIFY_WITH_TIMEOUT(bench.view()->plot().title.contains("Trying more"), patience);
    bench.document.edit("Delete", [](Project& project) { project.remove(1); });
    QVERIFY(bench.view()->plot().empty());
  }
};

const bool listed = test::list_suite<PhysicsPagesTest>();

}  // namespace gaitsmith

#include "physics_pages_test.moc"
