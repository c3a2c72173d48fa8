#include "widgets/inspect/inspect_workspace.h"

#include <QLineEdit>
#include <QTabBar>
#include <QTreeWidget>

#include "core/controllers/recorded_gait.h"
#include "tests/support/suite.h"
#include "tests/widgets/train/workspace_bench.h"
#include "widgets/editors/footfall_diagram.h"
#include "widgets/inspect/inspect_page.h"

namespace gaitsmith {
namespace {

using test::patience;
using test::series_named;

struct InspectBench : test::WorkspaceBench<InspectWorkspace> {
  using WorkspaceBench::WorkspaceBench;

  InspectPage* page(const QString& name) const { return workspace.findChild<InspectPage*>(name); }
  bool settles() const {
    const auto* shown = qobject_cast<InspectPage*>(workspace.currentWidget());
    return QTest::qWaitFor([&] { return !shown->busy(); }, patience);
  }
  bool open(const QString& name) {
    const QRect tab = workspace.tabBar()->tabRect(workspace.indexOf(page(name)));
    QTest::mouseClick(workspace.tabBar(), Qt::LeftButton, {}, tab.center());
    return settles();
  }
  bool type(const QString& name, const QString& text) {
    auto* field = find<QLineEdit>(name);
    field->selectAll();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    return settles();
  }
  bool pick(const QString& label, Qt::KeyboardModifiers modifiers = {}) {
    auto* tree = find<QTreeWidget>("signal_tree");
    QTreeWidgetItem* row = tree->findItems(label, Qt::MatchExactly | Qt::MatchRecursive).at(0);
    tree->scrollToItem(row);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, modifiers,
                      tree->visualItemRect(row).center());
    return settles();
  }
  void run_cycles(double cycles) {
    const Controller& controller = *player.controller();
    player.step(static_cast<int>(cycles * controller.period() / controller.shape().step));
  }
};

// Of any point of one curve from the nearest point of another.
double farthest(const PlotSeries& one, const PlotSeries& other, std::size_t first = 0) {
  double most = 0;
  for (std::size_t i = first; i < one.size(); ++i) {
    double least = qInf();
    for (std::size_t k = 0; k < other.size(); ++k) {
      least = std::min(least, std::hypot(one.x[i] - other.x[k], one.y[i] - other.y[k]));
    }
    most = std::max(most, least);
  }
  return most;
}

// Nine sine waves that belong to no joint of the robot.
ControllerPtr unbound_recording(const RobotPtr& robot) {
  Cycle cycle{.period = 0.5};
  for (int track = 0; track < 9; ++track) {
    std::vector<float>& angles = cycle.tracks.emplace_back("c" + std::to_string(track)).angles;
    for (int i = 0; i < 32; ++i)
      angles.push_back(static_cast<float>(std::sin(i * pi / 16 + track)));
  }
  return std::make_shared<RecordedGait>(robot, cycle);
}

}  // namespace

class InspectWorkspaceTest : public QObject {
  Q_OBJECT

  Project trained_;  // its first item is a Matsuoka CPG that has learned its second

 private Q_SLOTS:
  void initTestCase() {
    trained_ = test::tripod_project();
    const Trainer& trainer = *find_trainer("matsuoka");
    const TrainingRequest request{trained_.robot, trained_.items[0].controller, trainer.options};
    trained_.add_trained("cpg", request, 1, train(trainer, request));
    std::ranges::reverse(trained_.items);
  }

  void the_first_leg_lies_on_its_target_and_a_click_seeks() {
    InspectBench bench(trained_);
    bench.run_cycles(7.5);
    QTRY_VERIFY(series_named(bench.view(2), "Target of LF tibia") != nullptr);
    const PlotSeries output = *series_named(bench.view(), "LF coxa");
    const PlotSeries target = *series_named(bench.view(), "Target of LF coxa");
    for (std::size_t i = 1; i + 1 < output.size(); ++i) {
      const auto after = std::ranges::upper_bound(target.x, output.x[i]) - target.x.begin();
      VERIFY_NEAR(output.y[i], target.y[after], 1.5 * degree);
    }

    const double time = output.x[10];
    QTest::mouseClick(bench.view(), Qt::LeftButton, {},
                      bench.view()->frame().pixel({time, output.y[10]}).toPoint());
    VERIFY_NEAR(bench.player.cursor(), time, 0.03);
    QCOMPARE(bench.workspace.size(), QSize(850, 260));
  }

  void signals_are_chosen_by_leg_or_singly_and_the_choice_outlives_the_selection() {
    InspectBench bench(trained_);
    QVERIFY(bench.settles());
    QVERIFY(bench.pick("All joints"));
    QCOMPARE(bench.view(1)->plot().y.label, "Femur angle");
    QVERIFY(series_named(bench.view(1), "RR") != nullptr);
    QVERIFY(bench.pick("RM tibia"));
    QVERIFY(bench.pick("Tonic flexor", Qt::ControlModifier));
    QCOMPARE(bench.view(1)->plot().series[0].y.back(), 1);
    QVERIFY(bench.view(2) == nullptr);
    bench.document.select(1);
    QVERIFY(bench.settles());
    QCOMPARE(bench.view()->plot().y.label, "RM tibia");
  }

  void a_kick_opens_the_portrait_which_shows_the_way_back() {
    InspectBench bench(trained_);
    QVERIFY(bench.open("footfalls_page"));
    bench.run_cycles(3);
    bench.choose("kick_part", "RF");
    bench.click("kick");
    QVERIFY(bench.player.playing());
    QCOMPARE(bench.workspace.currentWidget(), bench.page("portrait_page"));
    bench.run_cycles(12);
    QTRY_VERIFY_WITH_TIMEOUT(series_named(bench.view(), "Settled cycle") != nullptr, patience);
    QCOMPARE(bench.view()->plot().x.label, "RF coxa");
    QCOMPARE(bench.view(1)->plot().y.label, "RF tibia");
    QCOMPARE(bench.view(2)->plot().y.label, "RF coxa");
    const PlotSeries way = *series_named(bench.view(), "Since the kick");
    const PlotSeries target = *series_named(bench.view(), "Target");
    QVERIFY(farthest(way, target) > 3 * degree);
    QVERIFY(farthest(way, target, way.size() - 20) < 1.5 * degree);

    bench.choose("portrait_view", "Cube");
    QTRY_VERIFY_WITH_TIMEOUT(bench.view()->plot().z.has_value(), patience);
    QCOMPARE(bench.view()->plot().z.value_or(PlotAxis()).label, "RF tibia");

    bench.choose("portrait_z", "None");
    bench.choose("portrait_y", "v e ");
    QVERIFY(bench.settles());
    QVERIFY(bench.view(1) == nullptr);
    QVERIFY(series_named(bench.view(), "Target") == nullptr);
  }

  void recovery_is_tried_only_when_its_page_is_open_and_for_the_typed_sizes() {
    InspectBench bench(trained_);
    QVERIFY(bench.settles());
    QVERIFY(bench.page("recovery_page")->findChild<QLineEdit*>()->text().isEmpty());
    QVERIFY(bench.open("recovery_page"));
    QVERIFY(bench.text("remark").contains("recovers from every kick"));
    QVERIFY(bench.type("recovery_sizes", "0.2 -0.7"));
    QCOMPARE(bench.view()->plot().series.size(), 2U);
    const PlotSeries& curve = *series_named(bench.view(), "-0.7");
    QVERIFY(curve.y.front() > 0.01 && curve.y.back() < 0.01);
    QVERIFY(bench.type("recovery_sizes", "0.2, lots"));
    QVERIFY(bench.view()->plot().hint.contains("\"lots\" cannot be used"));
  }

  void a_gait_that_stands_still_has_nothing_to_recover_to() {
    InspectBench bench;
    QVERIFY(bench.open("recovery_page"));
    QVERIFY(series_named(bench.view(), "20°") != nullptr);
    bench.player.set_input("forward", 0);
    QVERIFY(bench.settles());
    QVERIFY(bench.view()->plot().hint.contains("no cycle"));
  }

  void a_step_of_forward_to_zero_stills_the_hip() {
    InspectBench bench;
    QVERIFY(bench.open("steps_page"));
    QVERIFY(bench.type("step_values", "1, 0"));
    const PlotSeries& coxa = *series_named(bench.view(), "coxa");
    const auto swing = [](std::span<const double> angles) {
      return std::ranges::max(angles) - std::ranges::min(angles);
    };
    QVERIFY(swing(std::span(coxa.y).first(coxa.size() / 2)) > 10 * degree);
    QVERIFY(swing(std::span(coxa.y).last(coxa.size() / 8)) < 0.5 * degree);
    QCOMPARE(bench.player.input("forward"), 1);
    QVERIFY(bench.type("step_values", "1, 3"));
    QVERIFY(bench.view()->plot().hint.contains("from -1 to 1"));
  }

  void the_footfalls_are_those_of_the_gait_and_a_click_goes_to_that_moment() {
    InspectBench bench;
    bench.run_cycles(4);
    QVERIFY(bench.open("footfalls_page"));
    auto* diagram = bench.find<FootfallDiagram>("footfalls");
    const Gait gait = bench.player.controller()->as<DesignedGait>()->gait();
    QCOMPARE(diagram->rows().size(), 6U);
    for (std::size_t leg = 0; leg < 6; ++leg) {
      const auto [from, to] = diagram->rows()[leg].down.at(0);
      VERIFY_NEAR((to - from) / gait.period, gait.footfalls[leg].duty, 0.1);
      VERIFY_NEAR(std::remainder(from / gait.period - gait.footfalls[leg].phase, 1), 0, 0.06);
    }
    QTest::mouseClick(diagram, Qt::LeftButton, {},
                      diagram->point_of(0, 0.3 * gait.period).toPoint());
    VERIFY_NEAR(bench.player.frame()->state[0], 0.3, 0.03);
  }

  void a_page_that_does_not_apply_says_why() {
    Project project{.robot = built_in_robot("hexapod")};
    InspectBench bench(project);
    QVERIFY(bench.settles());
    QVERIFY(bench.view()->plot().hint.contains("Add a gait"));
    QVERIFY(!bench.find<QAbstractButton>("kick")->isEnabled());

    project.add("waves", unbound_recording(project.robot));
    bench.document.replace(project);
    QVERIFY(bench.settles());
    QCOMPARE(bench.view()->plot().series.size(), 3U);
    QVERIFY(bench.open("steps_page"));
    QVERIFY(bench.view()->plot().hint.contains("no inputs"));
    QVERIFY(bench.open("footfalls_page"));
    QVERIFY(bench.view()->plot().hint.contains("joint"));
  }

  void every_page_has_a_picture_for_every_family() {
    Project project = trained_;
    for (const char* kind : {"ehw", "ann"}) {
      const TrainingRequest request{project.robot, nullptr, find_trainer(kind)->options};
      project.add_trained(kind, request, 0, train(*find_trainer(kind), request));
    }
    InspectBench bench(project);
    for (int page = 0; page < bench.workspace.count(); ++page) {
      if (qobject_cast<InspectPage*>(bench.workspace.widget(page)) == nullptr) continue;
      const QString name = bench.workspace.widget(page)->objectName();
      // These draw diagrams; see evolved_views_test and reactive_pages_test.
      if (name == "evolved_page" || name == "network_page") continue;
      bench.player.set_physics(name == "forces_page");
      bench.workspace.setCurrentIndex(page);
      for (const Item& item : project.items) {
        bench.document.select(item.id);
        QVERIFY2(bench.settles(), qPrintable(name));
        QVERIFY2(!bench.view()->plot().empty(), qPrintable(bench.view()->plot().hint));
      }
    }
  }
};

const bool listed = test::list_suite<InspectWorkspaceTest>();

}  // namespace gaitsmith

#include "inspect_workspace_test.moc"
