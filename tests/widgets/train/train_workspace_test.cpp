#include "widgets/train/train_workspace.h"

#include <QAbstractSpinBox>
#include <QElapsedTimer>
#include <QFile>
#include <QSignalSpy>
#include <QThread>
#include <QUndoStack>
#include <thread>

#include "core/base/files.h"
#include "core/controllers/capabilities.h"
#include "tests/support/suite.h"
#include "tests/widgets/train/workspace_bench.h"
#include "widgets/train/training_form.h"
#include "widgets/train/training_job.h"

namespace gaitsmith {
namespace {

using test::patience;
using test::series_named;

struct TrainBench : test::WorkspaceBench<TrainWorkspace> {
  using WorkspaceBench::WorkspaceBench;

  void start(const std::string& kind) {
    choose("train_family", family_label(kind));
    click("train");
  }
  bool finish() {
    return QTest::qWaitFor([this] { return !workspace.training(); }, patience);
  }
  PlotView* fit() const { return find<PlotView>("fit_plot"); }
  bool says(const QString& words) const { return text("train_status").contains(words); }
};

double range_of(const PlotSeries* series) {
  return series == nullptr ? 0 : std::ranges::max(series->y) - std::ranges::min(series->y);
}

// Reports its iteration as its loss, until it is stopped.
TrainingResult count_until_stopped(const TrainingRequest& request, const ProgressReport& report,
                                   std::stop_token stop) {
  const auto best = [&] { return preset_controller(request.robot, "wave"); };
  const auto stopped = [stop = std::move(stop)] { return stop.stop_requested(); };
  for (double iteration = 1; !stopped(); ++iteration) {
    report({"Counting", 0, {iteration}, best});
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return {best()};
}

const Trainer endless{.kind = "gait", .curves = {{"Loss", {"Loss"}}}, .run = count_until_stopped};

// It leaves a checkpoint, and reports -1 if it found one.
TrainingResult count_with_checkpoint(const TrainingRequest& request, const ProgressReport& report,
                                     std::stop_token stop) {
  report({"Starting", 0, {QFile::exists(request.checkpoint.c_str()) ? -1.0 : 1.0}});
  write_file(request.checkpoint, "so far");
  return count_until_stopped(request, report, std::move(stop));
}

const Trainer lasting{
    .kind = "gait", .curves = endless.curves, .run = count_with_checkpoint, .is_long = true};

}  // namespace

class TrainWorkspaceTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void a_press_learns_the_selected_gait_as_one_undo_step_and_the_fit_follows_refits() {
    Project project = test::tripod_project();
    const int ripple = project.add("ripple", preset_controller(project.robot, "ripple"));
    TrainBench bench(project);
    bench.document.select(ripple);
    bench.start("matsuoka");
    QVERIFY(bench.workspace.training());
    QVERIFY(bench.finish());

    const Item item = *bench.document.selected();
    QCOMPARE(item.name, "matsuoka ripple");
    QCOMPARE(item.training->target, ripple);
    QCOMPARE(bench.document.undo_stack().count(), 1);
    QTRY_VERIFY(bench.says("Reached the target"));
    QCOMPARE(bench.view()->plot().series.front().size(), item.training->history->rows());

    const Cycle cycle = project.find(ripple)->controller->as<CycleSource>()->cycle();
    const auto largest_gap = [&] {
      const PlotSeries* coxa = series_named(bench.fit(), "coxa");
      double gap = coxa == nullptr ? 1 : 0;
      for (std::size_t i = 0; coxa != nullptr && i < coxa->size(); ++i) {
        gap = std::max(gap, std::abs(coxa->y[i] - cycle.tracks[0].at(coxa->x[i] / cycle.period)));
      }
      return gap;
    };
    QTRY_VERIFY_WITH_TIMEOUT(largest_gap() < 0.5 * degree, patience);

    // The hip's swing is nearly proportional to the stride.
    const double swing = range_of(series_named(bench.fit(), "coxa"));
    bench.set_parameter(ripple, "stride",
                        project.find(ripple)->controller->parameters()["stride"] / 2);
    QTRY_VERIFY_WITH_TIMEOUT(
        std::abs(range_of(series_named(bench.fit(), "coxa")) / swing - 0.5) < 0.05, patience);

    bench.document.undo_stack().setIndex(0);
    QCOMPARE(bench.document.project().items.size(), 2U);
    QTRY_VERIFY(bench.view()->plot().hint.contains("Press Train"));
  }

  void an_evolved_family_shows_its_foot_paths_and_selecting_it_brings_back_its_settings() {
    TrainBench bench;
    auto* seed = bench.find<QAbstractSpinBox>("train_seed");
    seed->selectAll();
    QTest::keyClicks(seed, "7");
    bench.start("ann");
    QVERIFY(bench.find<QComboBox>("train_target") == nullptr);
    QVERIFY(bench.finish());
    const int first = bench.document.selected()->id;
    QCOMPARE(bench.document.selected()->training->seed, 7U);
    QTRY_VERIFY_WITH_TIMEOUT(range_of(series_named(bench.fit(), "RR")) > 0.005, patience);
    QVERIFY(series_named(bench.view(), "Mean") != nullptr);

    bench.click("train_options");
    bench.choose("method_choice", "Paper");
    QTest::keyClick(seed, Qt::Key_Up);
    bench.click("train");
    QVERIFY(bench.finish());
    QCOMPARE(bench.document.selected()->name, "ann 2");
    QTRY_VERIFY(bench.says("Seed 8, method paper."));
    bench.document.select(first);
    QCOMPARE(seed->text(), "7");
    QCOMPARE(bench.find<QComboBox>("method_choice")->currentText(), "Default");
    QCOMPARE(bench.workspace.size(), QSize(850, 260));
  }

  void stop_keeps_the_best_so_far_and_the_miss_is_plain() {
    TrainBench bench;
    bench.choose("train_family", family_label("matsuoka"));
    bench.click("train_options");
    bench.choose("method_choice", "Paper");
    bench.click("train_preview");
    const ControllerPtr gait = bench.player.controller();
    bench.click("train");
    QVERIFY(QTest::qWaitFor([&] { return bench.player.controller() != gait; }, patience));
    QVERIFY(!bench.view()->plot().empty());
    bench.click("stop");
    QVERIFY(bench.finish());
    QCOMPARE(bench.document.selected()->controller->kind(), "matsuoka");
    QCOMPARE(bench.player.controller(), bench.document.selected()->controller);
    QTRY_VERIFY(bench.says("Missed the target"));
  }

  void a_target_that_is_edited_meanwhile_is_refitted_and_a_deleted_one_is_let_go() {
    TrainBench bench;
    bench.start("matsuoka");
    bench.set_parameter(1, "lift", 0.02);
    QVERIFY(bench.finish());
    QCOMPARE(bench.document.selected()->training->target, 1);
    QVERIFY(!bench.document.project().is_stale(*bench.document.selected()));

    bench.click("train");
    bench.document.edit("Delete", [](Project& project) { project.remove(1); });
    QVERIFY(bench.finish());
    QCOMPARE(bench.document.selected()->name, "matsuoka tripod 2");
    QCOMPARE(bench.document.selected()->training->target, 0);
    QTRY_VERIFY(!bench.find<QAbstractButton>("train")->isEnabled());
  }

  void a_family_that_cannot_be_trained_says_why() {
    TrainBench bench({.robot = built_in_robot("quadruped")});
    bench.choose("train_family", family_label("matsuoka"));
    QVERIFY(!bench.find<QAbstractButton>("train")->isEnabled());
    QVERIFY(bench.view()->plot().hint.contains("Add a gait"));
    bench.choose("train_family", family_label("ehw"));
    QTRY_VERIFY(bench.says("Not for this robot") && bench.says("legs"));
    QVERIFY(!bench.find<QAbstractButton>("train")->isEnabled());
    QCOMPARE(bench.document.undo_stack().count(), 0);
  }

  void news_comes_ten_times_a_second_and_leaves_out_no_iteration() {
    Document document(test::tripod_project());
    TrainingJob job(document);
    const QSignalSpy news(&job, &TrainingJob::progressed);
    QElapsedTimer clock;
    clock.start();
    job.start(endless, 0, {}, 1);
    QTRY_VERIFY(news.size() >= 3);
    QVERIFY(news.size() <= clock.elapsed() / 100 + 1);
    QVERIFY(job.live().history.rows() > 3);
    QCOMPARE(job.live().history.columns[1].values, job.live().history.columns[0].values);
    QVERIFY(job.live().request.threads < std::max(QThread::idealThreadCount(), 2));
  }

  void replacing_the_project_drops_the_training() {
    TrainBench bench;
    bench.start("ann");
    bench.document.replace(test::tripod_project());
    QVERIFY(!bench.workspace.training());
    bench.start("ehw");
    QVERIFY(bench.finish());
    QCOMPARE(bench.document.project().items.size(), 2U);
    QCOMPARE(bench.document.selected()->name, "ehw");
  }

  void only_the_same_training_finds_the_checkpoint_of_one_that_was_cut_off() {
    Document document(test::tripod_project());
    const auto finds_one = [&](std::uint32_t seed, bool to_the_end) {
      TrainingJob job(document);
      job.start(lasting, 0, {}, seed);
      const bool began = QTest::qWaitFor([&] { return job.live().best != nullptr; }, patience);
      if (to_the_end) job.stop();
      const bool ended = QTest::qWaitFor([&] { return !to_the_end || !job.running(); }, patience);
      return began && ended && job.live().history.columns[1].values.front() < 0;
    };
    finds_one(1, false);
    QVERIFY(!finds_one(2, true));
    QVERIFY(finds_one(1, true));
    QVERIFY(!finds_one(1, true));
  }

  void closing_ends_a_training_that_would_never_end() {
    Document document(test::tripod_project());
    {
      TrainingJob job(document);
      job.start(endless, 0, {}, 1);
      QTRY_VERIFY(job.live().best != nullptr);
    }
    QCoreApplication::processEvents();
    QCOMPARE(document.project().items.size(), 1U);
  }
};

const bool listed = test::list_suite<TrainWorkspaceTest>();

}  // namespace gaitsmith

#include "train_workspace_test.moc"
