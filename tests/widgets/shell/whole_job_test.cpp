#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <algorithm>

#include "core/analysis/cycle_error.h"
#include "core/controllers/designed_gait.h"
#include "core/project/project_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/job_bench.h"
#include "widgets/editors/footfall_editor.h"
#include "widgets/editors/handle_editor.h"

namespace gaitsmith {

// The main job with the mouse. Each test goes on from the one before.
class WholeJobTest : public QObject, JobBench {
  Q_OBJECT

  int gait_id_ = 0;

  const DesignedGait& gait() {
    return *window_->document().project().find(gait_id_)->controller->as<DesignedGait>();
  }

  // Of the running controller from the gait, over the cycle that starts at that time.
  double error_from(double time) {
    const Shape& shape = player().controller()->shape();
    std::vector<float> outputs;
    for (const FramePtr& frame : player().frames(time, time + gait().period())) {
      outputs.append_range(frame->outputs);
    }
    return Reference(gait().cycle(), shape.outputs).align(outputs, shape.step).error;
  }

 private Q_SLOTS:
  void initTestCase() {
    open_window();
    gait_id_ = selected().id;
  }
  void cleanupTestCase() { window_.reset(); }

  void a_hexapod_is_walking() {
    QCOMPARE(player().frame()->body.feet.size(), 6);
    QTRY_VERIFY_WITH_TIMEOUT(player().frame()->body.placement.position[0] > 0.02, patience);
  }

  void the_mouse_reshapes_its_gait() {
    const Gait before = gait().gait();
    auto& path = part<HandleEditor>("foot_path_editor");
    const QPoint top = path.handle_point("lift").toPoint();
    test::drag(path, top, top + QPoint(0, 12));
    QVERIFY(gait().gait().lift < before.lift);
    auto& footfalls = part<FootfallEditor>("footfall_editor");
    const double lift_off = std::fmod(before.footfalls[0].phase + before.footfalls[0].duty, 1);
    test::drag(footfalls, footfalls.point_of(0, lift_off).toPoint(),
               footfalls.point_of(0, lift_off + 0.06).toPoint());
    VERIFY_NEAR(gait().gait().footfalls[0].duty, before.footfalls[0].duty + 0.06, 0.02);
    auto& period = part<QSlider>("period_slider");
    test::drag_slider(period, test::slider_share(period) + 0.05);
    QVERIFY(gait().period() > before.period);
    QCOMPARE(player().controller().get(), &gait());
  }

  void train_makes_a_cpg_that_has_learned_that_gait() {
    test::click(part("workspace_train_button"));
    test::click(part("train"));
    QTRY_VERIFY_WITH_TIMEOUT(selected().training.has_value(), patience);
    QCOMPARE(selected().controller->kind(), "matsuoka");
    QVERIFY2(selected().training->summary.reached_target,
             selected().training->summary.verdict.c_str());
    QTRY_COMPARE(player().controller(), selected().controller);
    QVERIFY(cycle_error(selected().controller, gait().cycle()).error <= 0.003);
  }

  void it_recovers_from_a_kick() {
    QVERIFY(selected().training);
    test::click(part("workspace_inspect_button"));
    const double period = gait().period();
    const auto steps = static_cast<int>(period / player().controller()->shape().step);
    player().step(10 * steps);
    const QSignalSpy kicks(&player(), &Player::disturbed);
    test::click(part("kick"));
    QCOMPARE(kicks.size(), 1);
    const double kicked = kicks[0][0].toDouble();
    QTRY_VERIFY_WITH_TIMEOUT(player().cursor() > kicked + 0.2, patience);
    player().step(25 * steps);
    QVERIFY(error_from(kicked - 1.1 * period) < 0.01);
    QVERIFY(error_from(kicked) > 0.02);
    QVERIFY(error_from(kicked + 23 * period) < 0.01);
  }

  void its_export_compiles_and_gives_the_angles_that_the_window_showed() {
    test::click(part("workspace_deploy_button"));
    test::enter(part("export_folder"), folder_.filePath("out"));
    test::click(part("export"));
    QTRY_VERIFY_WITH_TIMEOUT(part<QLabel>("export_message").text().startsWith("Wrote"), patience);
    const QString out = folder_.filePath("out");
    test::run_program(out, "g++",
                      {"-std=c++11", "-O2", "gait.cpp", "example/main.cpp", "-o", "walk"});
    const QStringList rows = QString::fromStdString(test::run_program(out, out + "/walk", {}))
                                 .split('\n', Qt::SkipEmptyParts)
                                 .mid(1);
    QVERIFY(rows.size() >= 500);
    player().restart();
    player().step(static_cast<int>(rows.size()));
    const std::vector<FramePtr> frames = player().frames(1e-6, 60);
    for (int row = 0; row < rows.size(); ++row) {
      const QStringList fields = rows[row].split(',').mid(1);
      QCOMPARE(fields.size(), 18);
      for (int joint = 0; joint < 18; ++joint) {
        VERIFY_NEAR(fields[joint].toDouble(), frames[row]->angles[joint], 1e-6);
      }
    }
  }

  void the_cpg_follows_a_later_edit_and_is_saved() {
    const int cpg = selected().id;
    window_->document().select(gait_id_);
    auto& stride = part<QSlider>("stride_slider");
    const double before = gait().gait().stride;
    test::drag_slider(stride, test::slider_share(stride) - 0.03);
    QVERIFY(gait().gait().stride < before);
    QVERIFY(window_->files().save_to(folder_.filePath("job.gaitsmith")));
    const Project saved = load_project(folder_.filePath("job.gaitsmith").toStdString());
    QVERIFY(!saved.is_stale(*saved.find(cpg)));
    QVERIFY(cycle_error(saved.find(cpg)->controller, gait().cycle()).error <= 0.003);
  }
};

const bool listed = test::list_suite<WholeJobTest>();

}  // namespace gaitsmith

#include "whole_job_test.moc"
