#include <QAction>
#include <QComboBox>
#include <QLabel>

#include "core/simulation/walk_measures.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/job_bench.h"
#include "widgets/plots/plot_view.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {

// From the quadruped to an exported sine-net, with the mouse. Each test goes on from the one
// before.
class QuadrupedJobTest : public QObject, JobBench {
  Q_OBJECT

  void choose(const QString& box, const QString& entry) {
    auto& choices = part<QComboBox>(box);
    const int wanted = choices.findText(entry, Qt::MatchContains);
    QVERIFY2(wanted >= 0, qPrintable(entry));
    while (choices.currentIndex() != wanted) {
      QTest::keyClick(&choices, wanted > choices.currentIndex() ? Qt::Key_Down : Qt::Key_Up);
    }
  }

  void export_as(const QString& format, const QString& file) {
    choose("export_format", format);
    test::enter(part("export_folder"), folder_.filePath(format));
    test::click(part("export"));
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder_.filePath(format + "/" + file)), patience);
    QTRY_VERIFY_WITH_TIMEOUT(part<QLabel>("export_message").text().startsWith("Wrote"), patience);
  }

 private Q_SLOTS:
  void initTestCase() {
    open_window();
    part<QAction>("new_quadruped").trigger();
  }
  void cleanupTestCase() { window_.reset(); }

  void train_shows_the_best_walker_in_physics_and_ends_at_the_first_walk() {
    test::click(part("workspace_train_button"));
    choose("train_goal", "walk");
    test::click(part("train"));
    QVERIFY(player().world().physics);
    QTRY_COMPARE_WITH_TIMEOUT(player().controller()->kind(), "sine-net", patience);
    QTRY_VERIFY_WITH_TIMEOUT(selected().training.has_value(), patience);
    QVERIFY(selected().training->summary.reached_target);
    QTRY_VERIFY(!part<PlotView>("plot_0").plot().empty());
    player().restart();
    player().step(10 * 240);
    QVERIFY(!player().measures().fell);
    QVERIFY(player().measures().distance > 4 * player().robot()->body_length());
    QTRY_VERIFY(part("walk_status").isVisible());
  }

  void train_on_goes_past_the_first_walk() {
    const Item first = selected();
    QTRY_VERIFY(part("train_on").isVisible());
    test::click(part("train_on"));
    QCOMPARE(part<QComboBox>("train_start").currentText().toStdString(), first.name);
    QTRY_VERIFY_WITH_TIMEOUT(player().controller() != first.controller, patience);
    QTRY_COMPARE(part<QLabel>("walk_heading").text(), "The training's preview");
    test::click(*part("train").parentWidget()->findChild<QWidget*>("stop"));
    QTRY_VERIFY_WITH_TIMEOUT(selected().id != first.id, patience);
    QVERIFY(selected().training->options["until"] != first.training->options["until"]);
    QTRY_COMPARE(part<QLabel>("walk_heading").text(), "This walk");
  }

  void the_mouse_shoves_it() {
    player().restart();
    auto& view = part<Viewport>("viewport");
    view.repaint();
    const QPoint grip = view.orbit().pixel_of(player().frame()->body.placement.position).toPoint();
    test::mouse(QTest::MousePress, view, grip);
    test::mouse(QTest::MouseMove, view, grip + QPoint(40, 0));
    QTRY_VERIFY_WITH_TIMEOUT(player().frame()->body.dynamics->push != Vector3(), patience);
    test::mouse(QTest::MouseRelease, view, grip);
  }

  void it_is_exported_and_so_is_the_robot_with_nothing_selected() {
    test::click(part("workspace_deploy_button"));
    export_as("C++", "gait.cpp");
    while (window_->document().selected() != nullptr) part<QAction>("delete").trigger();
    export_as("URDF", "robot.urdf");
  }
};

const bool listed = test::list_suite<QuadrupedJobTest>();

}  // namespace gaitsmith

#include "quadruped_job_test.moc"
