#include <QComboBox>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTableWidget>

#include "core/robot/robot_file.h"
#include "tests/support/suite.h"
#include "widgets/diagrams/diagram_view.h"
#include "widgets/diagrams/evolved_diagrams.h"
#include "widgets/diagrams/evolved_page.h"
#include "widgets/document/document.h"
#include "widgets/document/player.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/study/study_page.h"
#include "widgets/study/study_plots.h"

namespace gaitsmith {

class EvolvedViewsTest : public QObject {
  Q_OBJECT

  static void run_study_of(StudyPage& page, int seeds) {
    page.show();
    page.findChild<QSpinBox*>("study_seeds")->setValue(seeds);
    QTest::mouseClick(page.findChild<QPushButton*>("study_run"), Qt::LeftButton);
  }

 private Q_SLOTS:
  void the_schematic_tells_live_logic_and_high_wires_apart() {
    // One chain of buffers (function 1) from the input High to the lowest bit of the output.
    CircuitUnit unit{.prescaler = 3};
    for (int layer = 0; layer < 5; ++layer) {
      const int source = layer == 0 ? 15 : 8 + 8 * layer;
      encode(unit, 8 * layer, {{source, source, source, source}, 1});
    }
    const Diagram diagram = circuit_diagram(unit, runtime::ground_phase, 0, false);
    QCOMPARE(diagram.nodes.size(), 16 + 37 + 1);
    QList<int> live;
    for (int node = 0; node < 48; ++node) {
      if (!diagram.nodes[node].faint) live << node;
    }
    QCOMPARE(live, QList<int>({15, 16, 24, 32, 40}));
    QCOMPARE(std::ranges::count(diagram.wires, "A = 1", &Diagram::Wire::label), 5);
    QCOMPARE(diagram.nodes.back().text, "+1 ÷ 4\n+0.25°");
  }

  void the_network_shows_its_weights_and_activations() {
    AnnGenome genome{};
    genome[1] = 10;   // the step, into the first hidden neuron
    genome[12] = -5;  // that neuron, into the hip
    const Diagram diagram = network_diagram(genome, runtime::air_phase, 5);
    QCOMPARE(diagram.wires.size(), 2 * 4 + 4 * 3);
    QCOMPARE(diagram.wires[8].label, "−0.5");
    QCOMPARE(diagram.nodes[2].text, "+0.76\nbias 0.0");       // tanh(6 / 6)
    QCOMPARE(diagram.nodes[6].text, "Hip −1.39°\nbias 0.0");  // 22 tanh(-0.381 / 6)
  }

  void the_diagram_follows_the_walk_until_a_step_is_chosen() {
    Project project{built_in_robot("hexapod")};
    const Trainer& trainer = *find_trainer("ann");
    project.add("ann", train(trainer, {project.robot, nullptr, trainer.options}).controller);
    Document document(project);
    Player player(document);
    EvolvedPage page(document, player);
    page.show();
    const auto* view = static_cast<DiagramView*>(page.findChild<QWidget*>("diagram"));
    const auto input = [&](int node) {
      return view->diagram().nodes.empty() ? QString() : view->diagram().nodes[node].text;
    };
    QTRY_VERIFY_WITH_TIMEOUT(input(0).startsWith("Air"), 20'000);
    QTRY_VERIFY_WITH_TIMEOUT(input(0).startsWith("Ground"), 20'000);
    QTest::keyClick(page.findChild<QSlider*>("diagram_step"), Qt::Key_End);
    QTest::keyClick(page.findChild<QSlider*>("diagram_step"), Qt::Key_Left);
    QCOMPARE(page.findChild<QComboBox*>("diagram_phase")->currentText(), "Ground");
    QTRY_COMPARE(input(1), "Step\n+9.0");
  }

  void the_diagram_offers_only_the_legs_that_the_controller_drives() {
    const RobotPtr hexapod = built_in_robot("hexapod");
    LegPlan plan = plan_legs(*hexapod);
    plan.legs.resize(2);
    plan.outputs.resize(6);
    Project project{hexapod};
    project.add("ann", std::make_shared<AnnController>(plan, LegGenomes<AnnGenome>(1)));
    Document document(project);
    Player player(document);
    EvolvedPage page(document, player);
    page.show();
    QTRY_COMPARE(page.findChild<QComboBox*>("diagram_leg")->count(), 2);
  }

  void a_study_fills_the_table_and_the_figures() {
    Document document({built_in_robot("hexapod")});
    StudyPage page(document);
    run_study_of(page, 4);
    QTRY_VERIFY_WITH_TIMEOUT(page.study().has_value(), 60'000);
    const auto* table = page.findChild<QTableWidget*>("study_table");
    QCOMPARE(table->rowCount(), 2);
    QVERIFY(table->item(1, 1)->text().endsWith(" of 4"));
    QVERIFY(table->item(1, 2)->text().endsWith("(too few runs)"));

    auto* views = page.findChild<QTabBar*>("study_views");
    const auto first_plot = [&]() -> const Plot& {
      return page.findChild<PlotRow*>()->views().front()->plot();
    };
    views->setCurrentIndex(1);
    QCOMPARE(first_plot().series.size(), 4);  // a band and a line each
    views->setCurrentIndex(2);
    QCOMPARE(first_plot().boxes.size(), 2);
    // Fig. 22 is of both phases together.
    QCOMPARE(box_plots(*page.study()).size(), 4);
    QCOMPARE(box_plots(*page.study())[2].boxes.at(0).median,
             page.study()->entrants[0].iterations.median);
    views->setCurrentIndex(3);
    QVERIFY(first_plot().series.at(0).x.back() > 0.5);
  }

  void a_stopped_study_keeps_its_finished_runs() {
    Document document({built_in_robot("hexapod")});
    StudyPage page(document);
    run_study_of(page, 10'000);
    QTest::mouseClick(page.findChild<QPushButton*>("study_run"), Qt::LeftButton);
    QTRY_VERIFY_WITH_TIMEOUT(page.study().has_value(), 60'000);
    QVERIFY(page.study()->stopped);
    for (int view = 0; view < 4; ++view) {
      page.findChild<QTabBar*>("study_views")->setCurrentIndex(view);
      QVERIFY(!page.grab().isNull());
    }
  }
};

const bool listed = test::list_suite<EvolvedViewsTest>();

}  // namespace gaitsmith

#include "evolved_views_test.moc"
