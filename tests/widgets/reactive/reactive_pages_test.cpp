#include <QLineEdit>

#include "core/controllers/reactive.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/user.h"
#include "tests/widgets/train/workspace_bench.h"
#include "widgets/diagrams/diagram_view.h"
#include "widgets/hysteresis/hysteresis_plots.h"
#include "widgets/inspect/inspect_page.h"
#include "widgets/inspect/inspect_workspace.h"
#include "widgets/reactive/stride_pad.h"

namespace gaitsmith {
namespace {

using test::patience;

struct ReactiveBench : test::WorkspaceBench<InspectWorkspace> {
  explicit ReactiveBench(const QString& page) {
    document.edit("Add", [&](Project& project) {
      id = project.add("reactive", reactive_family().make(project.robot));
    });
    document.select(id);
    player.set_physics(false);
    workspace.setCurrentIndex(tab(page));
  }

  int tab(const QString& page) const {
    return workspace.indexOf(workspace.findChild<QWidget*>(page));
  }
  void press(const QString& name) { test::click(*find<QAbstractButton>(name)); }
  bool settles() const {
    const auto* shown = qobject_cast<InspectPage*>(workspace.currentWidget());
    return QTest::qWaitFor([&] { return !shown->busy(); }, patience);
  }
  bool shows(const QString& button) const {
    return QTest::qWaitFor([&] { return find<QAbstractButton>(button)->isChecked(); }, patience);
  }
  QString switches() const {
    return settles() ? text("switching_points").section('\n', 1) : QString();
  }

  int id = 0;
};

}  // namespace

class ReactivePagesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void the_loop_follows_the_presets_and_closes_with_the_self_connection() {
    ReactiveBench bench("hysteresis_page");
    QCOMPARE(bench.switches(), "Rising: -0.5491\nFalling: -0.6823\nWidth: 0.1332");
    const PlotSeries* falling = test::series_named(bench.view(), "Falling");
    QVERIFY(falling->x.front() > falling->x.back());
    const std::size_t drop = falling->arrows.back();
    QVERIFY(falling->y[drop] - falling->y[drop + 1] > 1);

    bench.choose("hysteresis_preset", "4d");
    QVERIFY(bench.switches().startsWith("Rising: -0.1236\nFalling: -0.288"));
    QCOMPARE(bench.find<QLineEdit>("hysteresis_holds")->text(), "light_right=1");
    bench.set_parameter(bench.id, "self_connection", 0);
    QCOMPARE(bench.switches(), "Rising: none\nFalling: none");
  }

  void a_free_sweep_says_what_it_cannot_read_and_has_a_map() {
    ReactiveBench bench("hysteresis_page");
    QVERIFY(bench.settles());
    auto& holds = *bench.find<QLineEdit>("hysteresis_holds");
    test::enter(holds, "sonar=1");
    QVERIFY(bench.settles());
    QVERIFY(bench.view()->plot().hint.startsWith("sonar: "));
    test::enter(holds, "ir_right = 1, light_left=1, light_right=1");
    QVERIFY(bench.switches().startsWith("Rising: 0.6439"));
    QCOMPARE(bench.find<QComboBox>("hysteresis_preset")->currentText(), "Free choice");

    bench.press("hysteresis_map");
    QVERIFY(bench.settles());
    QCOMPARE(bench.view(1)->plot().y.label, "ir_right");
    QVERIFY(test::series_named(bench.view(1), "States coexist"));

    bench.press("hysteresis_map");
    bench.document.select(bench.document.project().at("tripod").id);
    QCOMPARE(bench.switches(), "Rising: none\nFalling: none");
    QVERIFY(bench.view()->plot().title.startsWith("Envelope"));
    QVERIFY(!bench.workspace.isTabVisible(bench.tab("drive_page")));
  }

  // Two stretches of one column join in the next, and the cell between them is left out.
  void the_map_shades_whole_cells_where_regions_join() {
    HysteresisMap map{.x = {0, 1}, .y = {0, 1, 2}};
    for (const int states : {2, 2, 1, 2, 2, 2}) map.cells.push_back({states});
    double area = 0;
    for (const PlotSeries& band : map_plot({}, {}, map).series) {
      const auto height = [&](std::size_t i) { return band.upper[i] - band.y[i]; };
      for (std::size_t i = 1; i < band.size(); ++i) {
        QCOMPARE(height(i), height(0));
        area += (band.x[i] - band.x[i - 1]) * height(i);
      }
    }
    QCOMPARE(area, 3);
  }

  void input_steps_start_with_a_command() {
    ReactiveBench bench("steps_page");
    QVERIFY(bench.settles());
    QCOMPARE(bench.find<QComboBox>("step_input")->currentText(), "Forward");
  }

  void the_diagram_shows_the_neurons_as_they_are() {
    ReactiveBench bench("network_page");
    QVERIFY(bench.settles());
    const auto node = [&](const QString& text) {
      const Diagram& diagram = bench.find<DiagramView>("reactive_diagram")->diagram();
      return *std::ranges::find(diagram.nodes, text, &Diagram::Node::text);
    };
    QCOMPARE(node("O2").help, "O2 = tanh(2 O2 - 3.5 O1 + 7 ir_left + 4.5 HR - 4.5 HL)");
    QCOMPARE(node("O2").colour, node("O1").colour);
    bench.player.set_input("I4", 1);
    QTRY_VERIFY_WITH_TIMEOUT(node("I4").colour != node("I5").colour, patience);
  }

  void the_buttons_the_pad_and_the_sliders_drive_it_and_agree() {
    ReactiveBench bench("drive_page");
    auto& pad = *bench.find<StridePad>("stride_pad");
    bench.set_parameter(bench.id, "ir_weight", -7);  // open space now looks like a wall
    QVERIFY(bench.shows("action_backward") && bench.shows("by_sensors"));
    QTRY_VERIFY_WITH_TIMEOUT(pad.point().y() > 0.99, patience);

    bench.press("action_sideways_left");
    QCOMPARE(bench.player.input("I3"), 1);
    QVERIFY(bench.shows("by_hand"));
    QTRY_COMPARE_WITH_TIMEOUT(pad.point(), QPointF(0, 0), patience);
    test::drag(pad, pad.pixel_of({0, 0}).toPoint(), pad.pixel_of({0.8, 0.6}).toPoint());
    VERIFY_NEAR(bench.player.input("I4"), 0.8, 0.021);
    VERIFY_NEAR(bench.player.input("I5"), 0.6, 0.021);
    QVERIFY(bench.shows("action_backward_left"));
    test::drag_slider(*bench.find<QSlider>("I2_slider"), 1);
    QVERIFY(bench.shows("action_backward"));

    bench.press("action_forward");
    QTRY_COMPARE_WITH_TIMEOUT(pad.point(), QPointF(-1, -1), patience);
    bench.press("by_sensors");
    QVERIFY(bench.shows("action_backward"));
  }

  void the_kick_controls_make_room_for_its_tabs() {
    ReactiveBench bench("drive_page");
    QTRY_VERIFY(bench.workspace.cornerWidget()->width() < 100);
    QVERIFY(!bench.find<QAbstractButton>("kick"));
    bench.press("unfold");
    QTRY_VERIFY(bench.find<QAbstractButton>("kick"));
    bench.document.select(bench.document.project().at("tripod").id);
    QCOMPARE(bench.find<QAbstractButton>("kick")->window(), &bench.workspace);
  }

  void turning_it_over_starts_the_reflex() {
    ReactiveBench bench("drive_page");
    bench.press("turn_over");
    QVERIFY(bench.shows("action_reflex"));
    QVERIFY(std::abs(bench.player.frame()->body.placement.rotation[0]) > 2);
    bench.press("turn_over");
    QVERIFY(bench.shows("action_forward"));
  }
};

const bool listed = test::list_suite<ReactivePagesTest>();

}  // namespace gaitsmith

#include "reactive_pages_test.moc"
