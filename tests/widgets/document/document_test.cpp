#include "widgets/document/document.h"

#include <QSignalSpy>
#include <QThread>
#include <QUndoStack>
#include <atomic>

#include "core/base/error.h"
#include "core/controllers/designed_gait.h"
#include "tests/support/suite.h"
#include "widgets/document/job.h"
#include "widgets/shell/project_files.h"

namespace gaitsmith {

class DocumentTest : public QObject {
  Q_OBJECT

  static void rename(Document& document, const std::string& name, const QString& gesture) {
    const int id = document.selected()->id;
    document.edit("Rename", [&](Project& project) { project.rename(id, name); }, gesture);
  }

  static int add(Document& document, const std::string& pattern) {
    int id = 0;
    document.edit("Add", [&](Project& project) {
      id = project.add(pattern, preset_controller(project.robot, pattern));
    });
    return id;
  }

  static int wait_for_stop(const std::stop_token& stop) {
    while (!stop.stop_requested()) QThread::msleep(1);
    return -1;
  }

 private Q_SLOTS:
  void one_gesture_is_one_undo_step() {
    Document document(starter_project("hexapod"));
    for (const char* name : {"a", "b", "c"}) rename(document, name, "typing");
    document.end_gesture();
    rename(document, "d", "typing");
    rename(document, "e", "other");
    rename(document, "f", {});
    rename(document, "g", {});
    for (const char* name : {"f", "e", "d", "c", "tripod"}) {
      document.undo_stack().undo();
      QCOMPARE(document.selected()->name, name);
    }
    QVERIFY(document.undo_stack().isClean());
    document.undo_stack().redo();
    QCOMPARE(document.selected()->name, "c");
  }

  void a_gesture_that_goes_on_after_a_save_is_unsaved() {
    Document document(starter_project("hexapod"));
    rename(document, "a", "typing");
    document.undo_stack().setClean();
    rename(document, "b", "typing");
    QVERIFY(!document.undo_stack().isClean());
  }

  void a_refused_edit_changes_nothing() {
    Document document(starter_project("hexapod"));
    const QSignalSpy refused(&document, &Document::refused);
    const QSignalSpy changed(&document, &Document::changed);
    QVERIFY(!document.edit("Break", [](Project& project) {
      project.items.clear();
      throw Error("here", "No.", "");
    }));
    QCOMPARE(refused.at(0).at(0).toString(), "here: No.");
    QCOMPARE(changed.size(), 0);
    QCOMPARE(document.project().items.size(), 1);
    QCOMPARE(document.undo_stack().count(), 0);
  }

  void deleting_selects_a_neighbour_and_undo_selects_the_item_again() {
    Document document(starter_project("hexapod"));
    const int wave = add(document, "wave");
    add(document, "ripple");
    document.select(wave);
    for (const char* next : {"ripple", "tripod", ""}) {
      const int id = document.selected()->id;
      document.edit("Delete", [&](Project& project) { project.remove(id); });
      QCOMPARE(document.selected() ? document.selected()->name : "", next);
    }
    document.undo_stack().setIndex(2);
    QCOMPARE(document.selected()->name, "wave");
  }

  void the_id_of_an_undone_item_is_not_used_again() {
    Document document(starter_project("hexapod"));
    const int undone = add(document, "wave");
    document.undo_stack().undo();
    QVERIFY(add(document, "ripple") != undone);
  }

  void only_the_latest_job_is_heard_of_and_on_the_ui_thread() {
    Job job;
    std::vector<int> heard;
    const auto hear = [&](int value) {
      heard.push_back(QThread::currentThread() == thread() ? value : 0);
    };
    job.start(
        [&](const std::stop_token& stop) {
          job.post([&] { hear(1); });
          return wait_for_stop(stop);
        },
        hear);
    job.start([](const std::stop_token&) { return 2; }, hear);
    job.start(
        [&](const std::stop_token&) {
          job.post([&] { hear(3); });
          return QThread::currentThread() == thread() ? 0 : 4;
        },
        hear);
    QTRY_VERIFY(!job.running());
    QCOMPARE(heard, std::vector({3, 4}));
  }

  void a_stopped_job_delivers_and_a_cancelled_one_does_not() {
    Job job;
    int heard = 0;
    job.start(wait_for_stop, [&](int) { heard += 10; });
    job.cancel();
    QVERIFY(!job.running());
    job.start(wait_for_stop, [&](int) { ++heard; });
    job.stop();
    QTRY_VERIFY(!job.running());
    QCOMPARE(heard, 1);
  }

  void an_error_in_a_job_comes_back_as_a_message() {
    Job job;
    const QSignalSpy failed(&job, &Job::failed);
    job.start([](const std::stop_token&) -> int { throw Error("a.csv", "It is empty.", ""); },
              [](int) { QFAIL("There is no result."); });
    QTRY_COMPARE(failed.size(), 1);
    QCOMPARE(failed[0][0].toString(), "a.csv: It is empty.");
  }

  void destroying_a_job_stops_its_work() {
    std::atomic<int> ended = 0;
    Job().start([&](const std::stop_token& stop) { return ended = wait_for_stop(stop); },
                [](int) { QFAIL("Nobody is left to hear it."); });
    QCoreApplication::processEvents();
    QCOMPARE(ended.load(), -1);
  }
};

const bool listed = test::list_suite<DocumentTest>();

}  // namespace gaitsmith

#include "document_test.moc"
